"""Calendar files: those of four other tools, and our own."""
