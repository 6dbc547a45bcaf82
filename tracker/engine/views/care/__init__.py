"""Planning who treats whom, and in what order. It knows the games only through `api/care.py`."""
