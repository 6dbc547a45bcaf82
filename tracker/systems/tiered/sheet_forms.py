"""The dialogs for harm and pools, and for editing sheets, injuries and options."""

from tracker.engine.durations import spell
from tracker.engine.forms import phrases
from tracker.engine.forms.blocks import Choice, Field, Option, Picks, Text
from tracker.engine.forms.form import Form
from tracker.engine.refusal import Refusal
from tracker.engine.wording import listed
from tracker.systems.tiered.describe import gauge
from tracker.systems.tiered.model import NUMBER, POOLS, Game, Injury, Options, Pool, Sheet, Tier, Training

_TIERS = tuple(Option(tier, f"{tier.title()} −{number}") for tier, number in NUMBER.items())
_SOURCES = ("Injured Effect", "Complication", "Hazard", "Lethal Blow")
_EXAMPLES: dict[Tier, tuple[str, ...]] = {
    "trivial": (
        "Cut",
        "Graze",
        "Bruise",
        "Minor head injury",
        "Concussion",
        "Puncture wound",
        "1st-degree burn",
    ),
    "harmful": (
        "Laceration",
        "Limited fracture",
        "Dislocation",
        "Concussion",
        "Puncture wound",
        "2nd-degree burn",
    ),
    "grave": (
        "Severe fracture",
        "Amputation",
        "Loss of a sense",
        "Organ damage",
        "3rd-degree burn",
        "4th-degree burn",
        "Severe head trauma",
        "Crush injury",
        "Severe bleeding",
        "Suffocation",
        "Electrocution",
    ),
}


def damage(form: Form, game: Game) -> None:
    form.act = "Deal the damage"
    who, sheets = phrases.patients(form, game)
    if len(sheets) == 1:
        form.meter(sheets[0].name, gauge(sheets[0]))
    form.say(who, "takes", form.number("amount", "Damage", required=True), "damage")
    phrases.rest_unbroken(form, game, sheets)
    form.details(phrases.ago(form), title="It happened earlier")


def spend(form: Form, game: Game) -> None:
    who, sheets = phrases.patients(form, game)
    if not any(len(sheet.pools) > 1 for sheet in game.party.values()):
        raise Refusal("Nobody's SP, Chance or Guard is tracked. Edit a character to give them a maximum.")
    _amounts(form, who, "spends", sheets, ["sp", "chance", "guard"])


def restore(form: Form, game: Game) -> None:
    who, sheets = phrases.patients(form, game)
    _amounts(form, who, "regains", sheets, list(POOLS))
    form.say(Text("From a potion, a spell or the like. There is no check.", "muted"))


def _amounts(form: Form, who: Choice | Picks, verb: str, sheets: list[Sheet], pools: list[Pool]) -> None:
    tracked = [pool for pool in pools if any(pool in sheet.pools for sheet in sheets)]
    fields = [(form.number(pool, POOLS[pool], hint="0"), POOLS[pool]) for pool in tracked or pools[:1]]
    form.say(who, verb, *(part for pair in fields for part in pair))
    if len(sheets) == 1 and tracked:
        held = " · ".join(
            f"{POOLS[one]} {sheets[0].current(one)} / {sheets[0].maximum(one)}" for one in tracked
        )
        form.say(Text(f"Now: {held}", "muted"))


def knock_out(form: Form, game: Game) -> None:
    who, sheets = phrases.patients(form, game)
    states = (Option(True, "falls Unconscious"), Option(False, "comes round"))
    state = form.choice(
        "unconscious", "State", states, not any(one.unconscious for one in sheets), buttons=True
    )
    form.say(who, state)
    form.act = "Knock out" if state.value else "Bring round"


def injure(form: Form, game: Game) -> None:
    form.act = "Add the injury"
    who, sheets = phrases.patients(form, game)
    chosen_first = sorted(_EXAMPLES, key=lambda tier: tier != form.get("tier"))
    name = phrases.injury_name(form, game, (name for tier in chosen_first for name in _EXAMPLES[tier]))
    usual = _tiers_of(name.text)
    tier = form.choice("tier", "Tier", _TIERS, usual[0] if usual else "trivial", buttons=True)
    hint = Text(f"Usually {listed(map(str.title, usual), 'or')}", "muted") if usual else None
    form.say(who, "suffers", name)
    form.say(tier, "×", form.number("count", "How many", hint="1"), aside=hint)
    phrases.rest_unbroken(form, game, sheets)
    form.details(
        form.text("source", "Source", suggestions=_SOURCES),
        *phrases.injury_notes(form, deadline=True),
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


def _tiers_of(name: str) -> list[Tier]:
    """The tiers for which the game gives this as an example, the mildest first."""
    typed = name.strip().casefold()
    return [tier for tier, names in _EXAMPLES.items() if typed in map(str.casefold, names)]


def training(form: Form, old: Training | None = None) -> list[Field]:
    return [
        form.number("level", "Level", old.level if old else None, hint="1"),
        form.number("exp", "EXP", old.exp if old else None, hint="by level"),
    ]


def sheet(form: Form, old: Sheet | None) -> None:
    maxima = [
        form.number(
            f"max_{pool}",
            f"Max {label}",
            old.unhurt_maximum(pool) if old else None,
            required=pool == "vitality",
            hint="" if pool == "vitality" else "not tracked",
        )
        for pool, label in POOLS.items()
    ]
    standing = [*maxima, *training(form, old)]
    current: list[Field] = [
        form.number(pool, label, getattr(old, pool) if old else None, hint="full")
        for (pool, label), maximum in zip(POOLS.items(), maxima, strict=True)
        if maximum.value is not None or maximum.required
    ]
    current.append(form.tick("unconscious", "Unconscious", bool(old and old.unconscious)))
    if old is None:
        form.details(*standing)
        form.details(*current, title="Already hurt")
        return
    form.details(*standing, *current)
    if old.penalty:
        form.say(Text("The maxima are those before injuries.", "muted"))


def injury(form: Form, game: Game, old: Injury) -> None:
    tier = form.choice("tier", "Tier", _TIERS, old.tier, buttons=True)
    treated = form.tick("treated", "Treated", old.treated)
    fields: list[Field] = [tier, form.text("source", "Source", old.source, suggestions=_SOURCES), treated]
    if not treated.value:
        ends = "" if old.week_ends is None else game.calendar.show(old.week_ends)
        fields.append(form.text("worsens_at", "Its week ends", ends, kind="time", width=24, hint="never"))
    if tier.value == "harmful":
        fields.append(form.number("rests", "Full Rests so far", old.rests_at(game.now), required=True))
        fields.append(form.number("rests_saved", "Rests saved by care", old.rests_saved, required=True))
    form.details(*fields)


def tending_ruling(form: Form, now: Options) -> None:
    label = "A successful Heal also treats injuries, so that they do not worsen"
    form.say(form.tick("heal_tends_injuries", label, now.heal_tends_injuries))


def options(form: Form, now: Options) -> None:
    tending_ruling(form, now)
    for key, label in (
        ("failed_heal_costs_sp", "A failed Heal still costs its SP"),
        ("revive_at_zero", "Heal works on someone at 0 Vitality"),
        ("full_rest_restores_guard_and_sp", "A Full Rest restores Guard and SP"),
        ("healing_returns_vitality", "An injury that heals gives back its number in Vitality"),
    ):
        form.say(form.tick(key, label, getattr(now, key)))
    for key, title in (("light_rest_takes", "Light Rest"), ("full_rest_takes", "Full Rest")):
        form.say(f"A {title} takes", form.duration(key, title, spell(getattr(now, key)), required=True))
