"""The rules of Three Tiers, one to a file."""
