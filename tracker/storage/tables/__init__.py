"""Importing and exporting rosters, injury tables and items as spreadsheets."""
