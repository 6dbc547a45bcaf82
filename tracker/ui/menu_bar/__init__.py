"""All that the window can be told to do. The menus list the commonest, and quick entry finds each by name."""
