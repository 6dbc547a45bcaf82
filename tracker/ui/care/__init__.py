"""The care plan in the window: its table, its lanes, and when it opens by itself."""
