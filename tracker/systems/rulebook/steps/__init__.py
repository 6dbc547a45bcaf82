"""A rulebook's actions as steps, with their dialogs."""
