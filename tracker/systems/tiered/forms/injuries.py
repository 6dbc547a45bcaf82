"""The dialog for a new injury."""

from tracker.engine.actions import phrases
from tracker.engine.api.action import Action
from tracker.engine.base.wording import listed, signed
from tracker.engine.forms.blocks import Option, Text
from tracker.engine.forms.fields import field
from tracker.engine.forms.form import Form
from tracker.systems.tiered.model import TIERS, WorkingCampaign
from tracker.systems.tiered.rules.examples import EXAMPLES, tiers_of
from tracker.systems.tiered.rules.injuries import Injure, injure


def tier_options(state: WorkingCampaign) -> list[Option]:
    return [Option(tier, f"{tier.title()} {signed(-state.options.penalty_of(tier))}") for tier in TIERS]


def _form(form: Form, state: WorkingCampaign) -> None:
    form.act = "Add the injury"
    who, sheets = phrases.patients(form, state)
    chosen_first = sorted(EXAMPLES, key=lambda tier: tier != form.get("tier"))
    name = phrases.injury_name(form, state, (name for tier in chosen_first for name in EXAMPLES[tier]))
    usual = tiers_of(name.text)
    tier = form.choice("tier", "Tier", tier_options(state), usual[0] if usual else "trivial", buttons=True)
    hint = Text(f"Usually {listed(map(str.title, usual), 'or')}", "muted") if usual else None
    form.say(who, "suffers", name)
    form.say(tier, "×", form.number("count", "How many", hint="1"), aside=hint)
    phrases.rest_unbroken(form, state, sheets)
    form.details(
        field(form, Injure, "source"),
        *phrases.injury_notes(form, state=state, deadline=True),
        title="Source, effect and secrets",
    )
    harmful = tier.value == "harmful"
    form.details(
        phrases.ago(form),
        form.tick("treated", "Already treated"),
        form.tick("professional", "Already had professional care") if harmful else None,
        form.number("rests", "Full Rests so far", hint="0") if harmful else None,
        title="It happened earlier",
    )


INJURE = Action(
    "injure", "Injure", Injure, injure, _form, "each", "I", ("suffers", "wound"), button=True, rule="Injuries"
)
