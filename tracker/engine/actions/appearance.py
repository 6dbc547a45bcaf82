"""The boxes that say how an injury, a mark or a condition is drawn: its place on the figure, and its icon."""

from tracker.engine.base.body import Region
from tracker.engine.base.icons import FOR_AILMENTS, Icon
from tracker.engine.forms.blocks import Choice, Option, Typed
from tracker.engine.forms.form import Form

PLACES = (*(region.label for region in Region), "Back", "Left arm", "Right arm", "Left leg", "Right leg")
_ICONS = (
    Option(None, "By its name"),
    *(Option(icon.value, icon.capitalize()) for icon in sorted(FOR_AILMENTS)),
)


def location_box(form: Form, location: str = "") -> Typed:
    return form.text("location", "Location", location, width=14, hint="such as left arm", suggestions=PLACES)


def icon_choice(form: Form, icon: Icon | None = None) -> Choice:
    return form.choice("icon", "Icon", _ICONS, icon and icon.value)
