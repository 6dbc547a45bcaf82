"""Light, dark and high-contrast colours, and the size of text. Every other size follows the font."""

from collections.abc import Callable
from string import Template
from typing import Literal, TypeAlias

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from tracker.bundle import bundled

THEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
_SMALLEST_POINT_SIZE = 10

Colour: TypeAlias = Literal[
    "plain", "muted", "good", "info", "warning", "danger",
    "window", "card", "well", "field", "good_fill", "warning_fill", "button",
    "hover", "line", "edge", "selected", "alert", "accent", "on_accent", "body", "info_fill",
]  # fmt: skip
"""The name of a colour. The first six are the engine's tones, so mypy refuses to draw a tone that has none."""

_SHADES: dict[Colour, tuple[str, str]] = {
    "plain": ("#1c2028", "#e8eaee"),
    "muted": ("#5b6372", "#9aa2b1"),
    "good": ("#177242", "#62c688"),
    "info": ("#2358bd", "#74a7ff"),
    "warning": ("#8f5a00", "#f0b04a"),
    "danger": ("#bd2a22", "#ff7b72"),
    "window": ("#f3f4f6", "#17191d"),
    "card": ("#ffffff", "#1e2128"),
    "well": ("#eceef2", "#121418"),
    "field": ("#ffffff", "#121418"),
    "good_fill": ("#35a566", "#62c688"),
    "warning_fill": ("#e59a1c", "#f0b04a"),
    "button": ("#fbfbfd", "#272b34"),
    "hover": ("#e6eaf2", "#323743"),
    "line": ("#d9dce3", "#2d313a"),
    "edge": ("#b4bac6", "#444a57"),
    "selected": ("#dfe9fc", "#263149"),
    "alert": ("#fdeceb", "#35201f"),
    "accent": ("#2f62c9", "#3466cb"),
    "on_accent": ("#ffffff", "#ffffff"),
    "body": ("#d5d9e1", "#3b414d"),
    "info_fill": ("#5b8fe8", "#74a7ff"),
}
_LIGHT, _DARK = ({name: QColor(pair[side]) for name, pair in _SHADES.items()} for side in (0, 1))
_ROLES: dict[QPalette.ColorRole, Colour] = {
    QPalette.ColorRole.Window: "window",
    QPalette.ColorRole.WindowText: "plain",
    QPalette.ColorRole.Base: "field",
    QPalette.ColorRole.AlternateBase: "card",
    QPalette.ColorRole.Text: "plain",
    QPalette.ColorRole.PlaceholderText: "muted",
    QPalette.ColorRole.Button: "button",
    QPalette.ColorRole.ButtonText: "plain",
    QPalette.ColorRole.Highlight: "accent",
    QPalette.ColorRole.HighlightedText: "on_accent",
    QPalette.ColorRole.Link: "info",
    QPalette.ColorRole.Mid: "line",
}
_FROM_THE_SYSTEM: dict[QPalette.ColorRole, tuple[Colour, ...]] = {
    QPalette.ColorRole.Window: ("window", "card", "well", "field", "button", "alert"),
    QPalette.ColorRole.WindowText: ("plain", "muted", "edge"),
    QPalette.ColorRole.Highlight: ("accent",),
    QPalette.ColorRole.HighlightedText: ("on_accent",),
}
_VIVID: tuple[Colour, ...] = ("good", "info", "warning", "danger")
_in_use = dict(_LIGHT)


def colours() -> dict[Colour, QColor]:
    """The colours of the theme that is in use, by name."""
    return _in_use


def high_contrast(system: QPalette) -> dict[Colour, QColor]:
    """The system's own colours. It has none for harm or healing, so ours stay, as far from its ground as can be."""
    ground = system.window().color()
    dark = ground.lightness() < 128
    shades = dict(_DARK if dark else _LIGHT)
    for tone in _VIVID:
        shades[tone] = shades[tone].lighter(120) if dark else shades[tone].darker(130)
    shades |= {name: system.color(role) for role, names in _FROM_THE_SYSTEM.items() for name in names}
    # Text keeps its colour on these, so they cannot be the system's own highlight.
    tint = _mixed(ground, shades["accent"], 0.25)
    return shades | {"selected": tint, "hover": tint, "line": _mixed(ground, shades["plain"], 0.45)}


def _mixed(ground: QColor, ink: QColor, share: float) -> QColor:
    def channel(read: Callable[[QColor], int]) -> int:
        return round(read(ground) * (1 - share) + read(ink) * share)

    return QColor(channel(QColor.red), channel(QColor.green), channel(QColor.blue))


def _shades_of(theme: str) -> dict[Colour, QColor]:
    if theme in ("light", "dark"):
        return _DARK if theme == "dark" else _LIGHT
    hints = QGuiApplication.styleHints()
    if hints.accessibility().contrastPreference() == Qt.ContrastPreference.HighContrast:
        QApplication.setPalette(QPalette())  # which brings back the system's
        return high_contrast(QApplication.palette())
    return _DARK if hints.colorScheme() == Qt.ColorScheme.Dark else _LIGHT


def apply_theme(theme: str = "system", text_percent: int = 100) -> None:
    """Set the palette, font and style sheet. The palette is explicit, as `setColorScheme` does nothing on bare X."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    _in_use.update(shades := _shades_of(theme))
    palette = QPalette(shades["button"], shades["window"])
    for role, name in _ROLES.items():
        palette.setColor(role, shades[name])
    for role in (QPalette.ColorRole.WindowText, QPalette.ColorRole.Text, QPalette.ColorRole.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, shades["muted"])
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    font.setPointSizeF(max(font.pointSizeF(), _SMALLEST_POINT_SIZE) * min(max(text_percent, 70), 200) / 100)
    app.setPalette(palette)
    app.setFont(font)
    names: dict[str, str] = {name: colour.name() for name, colour in shades.items()}
    sheet = Template(bundled("resources/theme.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(sheet.substitute(names, icons=bundled("resources/icons").as_posix()))
