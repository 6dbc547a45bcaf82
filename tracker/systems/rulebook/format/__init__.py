"""What a rulebook may hold, and reading, checking and writing one. docs/rulebook-format.md is its manual."""
