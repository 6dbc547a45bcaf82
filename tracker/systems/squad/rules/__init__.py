"""The rules of Squad Recovery."""
