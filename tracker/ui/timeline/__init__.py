"""The timeline: what lies ahead of each character, and the look at a later day."""
