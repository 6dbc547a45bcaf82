"""What the window shows during a fight. It is loaded when the first one begins."""
