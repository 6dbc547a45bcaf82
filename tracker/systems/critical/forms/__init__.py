"""The dialogs of Critical Injuries, and the actions that they fill in."""
