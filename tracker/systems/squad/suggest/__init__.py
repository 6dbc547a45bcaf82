"""Suggesting a plan for a break."""
