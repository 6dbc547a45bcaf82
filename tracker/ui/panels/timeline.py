"""The timeline has moved to `tracker.ui.timeline`."""

from tracker.ui.timeline.panel import TimelinePanel

__all__ = ["TimelinePanel"]
