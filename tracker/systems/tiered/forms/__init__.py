"""The dialogs of Three Tiers, and the actions that they fill in."""
