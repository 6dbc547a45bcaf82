"""Mettle: the smallest rule system that has a pool, an injury with a timer, work and a house rule."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from tracker.engine.actions import COMMON_ACTIONS, phrases
from tracker.engine.actions.harm import DAMAGE
from tracker.engine.api import working_campaign
from tracker.engine.api.action import Action
from tracker.engine.api.pool import FieldPool
from tracker.engine.api.system import System
from tracker.engine.api.system_parts import Info, Injuries, Models, Sheets
from tracker.engine.api.work_kind import WorkKind
from tracker.engine.base.durations import DAY, MINUTE
from tracker.engine.base.values import Label, Model, Name, Positive, Ref, Whole
from tracker.engine.forms.fields import Shown, field
from tracker.engine.forms.form import Form
from tracker.engine.model import campaign
from tracker.engine.model.countdown import Countdown
from tracker.engine.model.display import Card, Description, Event, Need, Offer, Timer, Urgency
from tracker.engine.model.house_rules import HouseRule
from tracker.engine.model.inputs import Duration, InjuryEdit, InjuryNotes, Inputs
from tracker.engine.model.journal import stamp
from tracker.engine.model.privacy import players_see
from tracker.engine.simulation.work import book, claim

METTLE = FieldPool("mettle", "Mettle")


@players_see("cause")
class Traits(Model):
    cause: Annotated[Label, Shown("Cause", choices=("Fall", "Brawl"))] = ""


@players_see("fades")
class Bruise(Traits, campaign.Injury):
    fades: Countdown

    def events(self) -> Iterator[Event]:
        return self.fades.ending("recovery", f"{self.name} fades", self.id)


@players_see("max_mettle mettle")
class Sheet(campaign.Character):
    injuries: tuple[Bruise, ...] = ()
    healed: tuple[Bruise, ...] = ()
    max_mettle: Positive
    mettle: Whole = 0


class Tea(campaign.Work):
    kind: Literal["tea"] = "tea"


class Options(campaign.Options):
    fades_in: Annotated[Duration, HouseRule("Bruises", "A bruise fades in {}", "duration")] = 3 * DAY


class Campaign(campaign.Campaign):
    options: Options = Field(default_factory=Options)
    party: tuple[Sheet, ...] = ()
    work: tuple[Tea, ...] = ()


WorkingCampaign: TypeAlias = working_campaign.WorkingCampaign[Campaign, Sheet, Options]


class Knock(Traits, InjuryNotes, Inputs):
    who: Ref
    name: Name = "Bruise"


class Edit(Traits, InjuryEdit):
    pass


def knock(state: WorkingCampaign, step: Knock) -> None:
    sheet, fades = state.character(step.who), Countdown.of(state.options.fades_in, state.now)
    bruise = Bruise(id=state.new_id("i"), name=step.name, cause=step.cause, fades=fades, **step.notes())
    state.put(sheet.with_injury(bruise))
    state.log(f"{sheet.name} has {bruise.name} until {stamp(state.now + fades.left)}.", about=[sheet, bruise])


def knock_form(form: Form, state: WorkingCampaign) -> None:
    who, _ = phrases.patient(form, state)
    form.say(who, "gets", phrases.injury_name(form, state), "from a", field(form, Knock, "cause"))
    form.details(*phrases.injury_notes(form, state=state), title="Effect and notes")


class TakeTea(Inputs):
    who: Ref


def take_tea(state: WorkingCampaign, step: TakeTea) -> None:
    sheet = state.character(step.who)
    state.require(METTLE.missing(sheet), f"{sheet.name} is full of Mettle already.", "who")
    start, alone = claim(state, [sheet], "who"), (sheet.id,)
    book(state, Tea(id=state.new_id("w"), start=start, length=15 * MINUTE, workers=alone, patients=alone))
    state.log(f"{sheet.name} puts the kettle on.", about=[sheet])


def drain_the_cup(state: WorkingCampaign, tea: Tea) -> None:
    sheet = state.party[tea.workers[0]]
    after = state.put(METTLE.changed(sheet, METTLE.missing(sheet)))
    state.log(f"{sheet.name} drains the cup.", METTLE.moved(sheet, after), about=[sheet])


def tea_form(form: Form, state: WorkingCampaign) -> None:
    who, _ = phrases.patient(form, state)
    form.say(who, "sits down to tea")


def card(state: WorkingCampaign, bruise: Bruise) -> Card:
    left = bruise.fades.remaining(state.now)
    when = state.when(state.now + left)
    timer = Timer(f"{state.length(left)} left", when, 1 - bruise.fades.fraction_left(state.now))
    return Card(bruise.id, bruise.name, bruise.cause, bruise.effect, timer=timer, needs="Time", when=when)


def describe(state: WorkingCampaign, sheet: Sheet) -> Description:
    need = Need(Urgency.MENDING if sheet.injuries else Urgency.WELL)
    if METTLE.missing(sheet):
        need = Need(Urgency.NEEDS_CARE, "Tea", offer=Offer("Tea", {"do": "tea", "who": sheet.id}))
    cards = tuple(card(state, bruise) for bruise in sheet.injuries)
    return Description(need, (METTLE.gauge(sheet),), injuries=cards)


SYSTEM: System[Campaign, Sheet] = System(
    info=Info(
        id="mettle",
        title="Mettle",
        summary="Knocks, bruises and tea.",
        reference="resources/mettle.md",
        sample="resources/samples/mettle.jsonl",
    ),
    models=Models(campaign=Campaign, sheet=Sheet, injury_edit=Edit),
    actions=(
        DAMAGE,
        Action("knock", "Knock", Knock, knock, knock_form, key="K", button=True, rule="Bruises"),
        Action("tea", "Tea", TakeTea, take_tea, tea_form, key="B", verbs=("brews",), button=True, rule="Tea"),
        *COMMON_ACTIONS,
    ),
    work_kinds=(WorkKind("tea", finish=drain_the_cup),),
    sheets=Sheets(pools=(METTLE,), describe=describe),
    injuries=Injuries(title="Bruises", action="knock"),
)
