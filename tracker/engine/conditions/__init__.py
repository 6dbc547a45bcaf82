"""Conditions: what they are given as, how they tick, and how they end."""
