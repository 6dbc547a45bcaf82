"""Where the first release's manual had a rule system find the common actions."""

from tracker.engine.actions import COMMON_ACTIONS

__all__ = ["COMMON_ACTIONS"]
