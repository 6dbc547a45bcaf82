"""From what a person types or picks to steps."""
