"""The rules of Critical Injuries, one to a file."""
