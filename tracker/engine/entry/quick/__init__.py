"""Quick entry: a line of text read as a step."""
