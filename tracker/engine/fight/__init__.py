"""The fight: rounds, turns and foes. It is the same in every rule system."""
