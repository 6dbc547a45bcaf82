"""Reading and writing a value deep inside a step."""

from tracker.engine.base.values import Json, Path

MISSING: Json = object()


def value_at(root: Json, path: Path) -> Json:
    """The value at that path, or MISSING."""
    for key in path:
        in_list = isinstance(root, list) and isinstance(key, int) and key < len(root)
        if not in_list and not (isinstance(root, dict) and key in root):
            return MISSING
        root = root[key]
    return root


def put_at(root: Json, path: Path, value: Json) -> None:
    """Set the value at that path, making the objects on the way. Rows of a list must exist already."""
    for key in path[:-1]:
        if isinstance(root, dict) and not isinstance(root.get(key), dict | list):
            root[key] = {}
        root = root[key]
    root[path[-1]] = value
