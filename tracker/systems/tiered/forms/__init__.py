"""Each rule's dialog, ending in its action."""
