"""Keeps an exception that is raised while painting or measuring a widget from reaching Qt.

Left to PySide, such an exception is raised again from some later, unrelated call, and its traceback keeps the
widget's `QPainter` active after the paint event, which crashes Qt. Every widget and delegate class is guarded as it
is defined, so none has to ask.
"""

import sys
import traceback
from collections.abc import Callable
from functools import cache, wraps

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QStyledItemDelegate, QWidget

_RESULT_OF_A_FAILURE: dict[str, object] = {
    "paintEvent": None,
    "paint": None,
    "paintSection": None,
    "sizeHint": QSize(0, 0),
    "minimumSizeHint": QSize(0, 0),
    "heightForWidth": 0,
}
"""The methods that Qt calls to draw a widget, and what it is given when one of them raises."""


@cache
def guard_painting() -> None:
    """Guard the classes that exist, and all that are defined later. Call it before making any widget."""
    for base in (QWidget, QStyledItemDelegate):
        _guard_subclasses(base)
        base.__init_subclass__ = classmethod(_guard_class)  # type: ignore[assignment, method-assign]


def raised_while_painting(error: BaseException) -> bool:
    """Whether the guard caught it. Such an exception comes back with every repaint."""
    return error.__traceback__ is not None and error.__traceback__.tb_frame.f_globals is globals()


def _guard_subclasses(base: type) -> None:
    subclass: type
    for subclass in base.__subclasses__():
        if not subclass.__module__.startswith("PySide6"):
            _guard_class(subclass)
        _guard_subclasses(subclass)


def _guard_class(widget_class: type) -> None:
    for name in _RESULT_OF_A_FAILURE.keys() & vars(widget_class).keys():
        setattr(widget_class, name, _guarded(vars(widget_class)[name], _RESULT_OF_A_FAILURE[name]))


def _guarded(method: Callable[..., object], result_of_a_failure: object) -> Callable[..., object]:
    @wraps(method)
    def guarded(*arguments: object) -> object:
        try:
            return method(*arguments)
        except Exception as error:
            traceback.clear_frames(error.__traceback__)  # which destroys any painter that was left active
            sys.excepthook(type(error), error, error.__traceback__)
            return result_of_a_failure

    return guarded
