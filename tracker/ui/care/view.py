"""Shows a form that holds a care plan."""

from tracker.ui.blocks.view import FormView


class CareView(FormView):
    pass
