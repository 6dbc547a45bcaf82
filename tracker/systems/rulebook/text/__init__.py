"""A rulebook's sheets and rules in words."""
