"""The dialogs of Squad Recovery, and the actions that they fill in."""
