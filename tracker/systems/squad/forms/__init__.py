"""The dialog and the action of each rule."""
