"""The rules of Critical Injuries."""
