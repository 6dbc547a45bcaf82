"""The rules of Days of Rest, one to a file."""
