"""What a table can change."""

from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator

from tracker.engine import campaign
from tracker.engine.durations import DAY, HOUR, spell
from tracker.engine.forms.form import Form
from tracker.engine.inputs import Duration
from tracker.engine.values import Flag

RestKind: TypeAlias = Literal["light_rest", "full_rest"]

MERGE_AT = 5
RESTS_TO_HEAL = 3
SHORTEST_GAP = 8 * HOUR
LONGEST_GAP = DAY


def _within_a_day(seconds: int) -> int:
    if seconds > DAY:
        raise ValueError("A rest can take a day at most.")
    return seconds


RestLength = Annotated[Duration, AfterValidator(_within_a_day)]


class Options(campaign.Options):
    failed_heal_costs_sp: Flag = True
    revive_at_zero: Flag = True
    heal_tends_injuries: Flag = False
    full_rest_restores_guard_and_sp: Flag = True
    healing_returns_vitality: Flag = True
    light_rest_takes: RestLength = HOUR
    full_rest_takes: RestLength = 8 * HOUR

    def length_of(self, kind: RestKind) -> int:
        return self.full_rest_takes if kind == "full_rest" else self.light_rest_takes


def tending_ruling(form: Form, options: Options) -> None:
    label = "A successful Heal also treats injuries, so that they do not worsen"
    form.say(form.tick("heal_tends_injuries", label, options.heal_tends_injuries))


def options_form(form: Form, options: Options) -> None:
    tending_ruling(form, options)
    for key, label in (
        ("failed_heal_costs_sp", "A failed Heal still costs its SP"),
        ("revive_at_zero", "Heal works on someone at 0 Vitality"),
        ("full_rest_restores_guard_and_sp", "A Full Rest restores Guard and SP"),
        ("healing_returns_vitality", "An injury that heals gives back its number in Vitality"),
    ):
        form.say(form.tick(key, label, getattr(options, key)))
    for key, title in (("light_rest_takes", "Light Rest"), ("full_rest_takes", "Full Rest")):
        form.say(f"A {title} takes", form.duration(key, title, spell(getattr(options, key)), required=True))
