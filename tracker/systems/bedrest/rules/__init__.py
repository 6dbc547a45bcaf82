"""The rules of Days of Rest."""
