"""What a rulebook may hold, and reading, checking and writing one. docs/reference/rulebook-format.md is its manual."""
