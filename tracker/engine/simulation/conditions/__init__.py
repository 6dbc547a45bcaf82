"""How conditions start, tick and end."""
