"""The ward: the whole party as cards, which is what the window shows out of a fight."""
