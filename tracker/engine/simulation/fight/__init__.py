"""The order of turns, and the foes in it."""
