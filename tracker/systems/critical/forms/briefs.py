"""What a row of an injury table costs, in the few words that the picker has room for."""

from tracker.engine.base.values import Step
from tracker.engine.forms.blocks import Text


def brief(inputs: Step) -> Text:
    if timer := inputs.get("timer"):
        return Text(f"kills in {timer}", "danger")
    care = "surgery" if inputs.get("procedure") else "treatment" if inputs.get("treatment_required") else ""
    bleeding = f"Bleeding {inputs['bleeding']}" if inputs.get("bleeding") else ""
    words = " · ".join(filter(None, (bleeding, care, inputs.get("recovery"))))
    return Text(words, "danger" if inputs.get("to_survive") else "warning" if care else "info")
