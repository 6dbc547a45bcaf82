"""Runs a rulebook's effects, triggers and timers on a sheet."""
