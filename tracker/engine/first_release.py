"""Keeps a rule system running that was written as the first release's manual taught.

Such a system handles all its work in methods of its own, and finds the common actions in `engine/common.py`.
"""

from dataclasses import fields

from tracker.engine.api.work_kind import AnyWorkKind, WorkKind


def work_kind_of_methods(system: object) -> AnyWorkKind:
    """The kind of work whose hooks are the system's methods of the same names."""
    hooks = (field.name for field in fields(WorkKind) if field.name != "id")
    return WorkKind("", **{hook: getattr(system, hook) for hook in hooks if hasattr(system, hook)})
