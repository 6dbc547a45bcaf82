"""The rules of Three Tiers."""
