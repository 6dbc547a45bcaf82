"""The rulebook editor without its widgets: a draft, and the sentences in which its parts are edited."""
