"""The rules of Squad Recovery, one to a file."""
