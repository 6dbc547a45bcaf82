"""The dialogs of Days of Rest, and the actions that they fill in."""
