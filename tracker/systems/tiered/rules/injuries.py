"""Injuries: suffering them, and how they worsen, merge and heal."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from pydantic import Field, model_validator

from tracker.engine.base.body import as_location
from tracker.engine.base.prose import format_in_words, in_letters
from tracker.engine.base.refusal import FieldFault, Refusal
from tracker.engine.base.values import (
    MAX_COUNT,
    MAX_NAME,
    MAX_NOTE,
    MAX_NUMBER,
    Flag,
    Json,
    Name,
    Positive,
    Ref,
)
from tracker.engine.base.wording import listed
from tracker.engine.model.inputs import Harm, InjuryNotes
from tracker.engine.model.journal import Line, because, stamp
from tracker.engine.simulation.work import disturb
from tracker.systems.tiered.model import NEXT_TIER, SP, VITALITY, Injury, InjuryFields, Sheet, WorkingCampaign
from tracker.systems.tiered.options import Tier
from tracker.systems.tiered.rules.examples import tiers_of
from tracker.systems.tiered.rules.pools import changes

UNNAMED = "Injury"
MERGED = "Compounded injury"
_HIDES_ALL = "It is secret, as one of its parts was, so players will see none of them"


class Injure(Harm, InjuryFields, InjuryNotes):
    who: Ref
    name: Name = UNNAMED
    count: Annotated[Positive, Field(le=MAX_COUNT)] = 1
    professional: Flag = False
    """It was treated, and by a professional."""

    @model_validator(mode="before")
    @classmethod
    def _tier_by_name(cls, given: Json) -> Json:
        """The tier may be left out where the game gives that name only one."""
        name = given.get("name") if isinstance(given, dict) else None
        tiers = tiers_of(name) if isinstance(name, str) else []
        return {"tier": tiers[0], **given} if len(tiers) == 1 else given


def injure(state: WorkingCampaign, step: Injure) -> None:
    sheet, at = state.character(step.who), state.now - step.ago
    check_rests(state, step.tier, step.rests)
    new = [_suffered(state, step, at) for _ in range(step.count)]
    tier = step.tier.title()
    what = f"a {tier} injury" if step.count == 1 else f"{step.count} {tier} injuries"
    name = "" if step.name == UNNAMED else f": {step.name}"
    progression = _Progression(state, sheet)
    progression.add(new, f"{sheet.name} suffers {what}{name}{step.earlier}.")
    progression.run_from(at)
    disturb(state, sheet.id, step)


def name_of(injury: Injury) -> str:
    """Its name, or its tier if it was given none."""
    return f"{injury.tier.title()} injury" if injury.name == UNNAMED else injury.name


def whose_injury(sheet: Sheet, injury: Injury) -> str:
    return f"{sheet.name}'s {name_of(injury)}"


def check_rests(state: WorkingCampaign, tier: Tier, rests: int) -> None:
    if rests and tier != "harmful":
        raise Refusal("Only a Harmful injury counts Full Rests.", "rests")
    if rests > state.options.harmful_rests:
        raise FieldFault("rests", f"must be {state.options.harmful_rests} or less")


def _suffered(state: WorkingCampaign, step: Injure, at: int) -> Injury:
    return Injury(
        id=state.new_id("i"),
        name=step.name,
        tier=step.tier,
        source=step.source,
        suffered_at=at,
        since=at,
        week_ends=at + state.options.worsens_after,
        treated=step.treated or step.professional,
        rests_saved=state.options.care_saves_rests if step.professional and step.tier == "harmful" else 0,
        rests=step.rests,
        rest_by=state.now + state.options.longest_gap if step.rests else None,
        **step.notes(),
    ).with_tier_penalty(state.options)


def fall_due(state: WorkingCampaign, sheet: Sheet) -> None:
    worsening = (injury.worsens_at for injury in sheet.injuries if injury.tier in NEXT_TIER)
    _Progression(state, sheet).run_from(min(at for at in worsening if at is not None))


def move_deadline(injury: Injury, now: int, to: int | None) -> Injury:
    return injury.replace(week_ends=to)


def merge_any(state: WorkingCampaign, sheet: Sheet) -> None:
    _Progression(state, sheet).run_from(state.now)


def moved_to_tier(state: WorkingCampaign, injury: Injury, tier: Tier, at: int) -> Injury:
    """The injury in another tier, with a new time to worsen and no rests counted."""
    injury = injury.without_rests().replace(first_tier=injury.first_tier or injury.tier)
    return injury.replace(
        tier=tier, since=at, week_ends=at + state.options.worsens_after, rests_saved=0
    ).with_tier_penalty(state.options)


class _Progression:
    """Worsens and merges one character's injuries in time order. Pools are clamped once, after the last merge."""

    def __init__(self, state: WorkingCampaign, sheet: Sheet) -> None:
        self.state = state
        self.before = self.sheet = sheet
        self.entries: list[tuple[str, list[Line | None], list[Injury]]] = []

    def add(self, injuries: list[Injury], text: str) -> None:
        self.sheet = self.sheet.replace(injuries=(*self.sheet.injuries, *injuries))
        self._record(text, injuries)

    def _record(self, text: str, about: list[Injury], *lines: Line | None) -> None:
        self.entries.append((text, list(lines), about))

    def run_from(self, at: int) -> None:
        """Play from `at` up to now, since an injury may be entered late. At each instant, worsen and then merge."""
        most = self.state.options.merge_at
        while at <= self.state.now:
            for injury in self.sheet.injuries:
                if injury.tier in NEXT_TIER and injury.worsens_at is not None and injury.worsens_at <= at:
                    self._worsen(injury, at)
            for tier in NEXT_TIER:
                while (
                    len(held := [injury for injury in self.sheet.in_tier(tier) if injury.since <= at]) >= most
                ):
                    self._merge(sorted(held, key=lambda injury: injury.suffered_at)[:most], at)
            turns = (turn for injury in self.sheet.injuries for turn in (injury.since, injury.worsens_at))
            at = min((turn for turn in turns if turn is not None and turn > at), default=self.state.now + 1)
        if self.entries:
            self._write()

    def _worsen(self, injury: Injury, at: int) -> None:
        worse = moved_to_tier(self.state, injury, NEXT_TIER[injury.tier], at)
        self.sheet = self.sheet.with_injury(worse)
        text = f"{whose_injury(self.sheet, injury)} becomes {worse.tier.title()}."
        waited = max(at - injury.since, 0) or self.state.options.worsens_after
        reason = because(f"It went {format_in_words(waited)} without treatment.")
        self._record(text, [worse], reason, _rests_lost([injury], at))

    def _merge(self, parts: list[Injury], at: int) -> None:
        tier, gone = parts[0].tier, {injury.id for injury in parts}
        merged = _merged(self.state, parts, at)
        self.sheet = self.sheet.replace(
            injuries=(*(injury for injury in self.sheet.injuries if injury.id not in gone), merged)
        )
        count, whose = in_letters(len(parts)), f"{self.sheet.name}'s {tier.title()}"
        eases = f"The penalty eases, since one −{merged.number} replaces {count} of −{parts[0].number}."
        self._record(
            f"{count.title()} of {whose} injuries become one {merged.tier.title()} injury.",
            [*parts, merged],
            because(f"Made of {_names_with_counts(parts)}." if merged.merged_from else ""),
            because(eases if merged.number < sum(part.number for part in parts) else ""),
            _rests_lost(parts, at),
            ("warning", _HIDES_ALL) if merged.secret and not all(part.secret for part in parts) else None,
        )

    def _write(self) -> None:
        """Store the sheet and journal what happened. The last entry gives the new numbers."""
        concerned = [injury for _, _, about in self.entries for injury in about]
        sheet = self.state.put(self.sheet.clamped().with_losses_recorded(self.before, concerned))
        for text, lines, about in self.entries[:-1]:
            self.state.log(text, *lines, about=[sheet, *about])
        text, lines, about = self.entries[-1]
        outcome = (
            *changes(self.before, sheet),
            _prognosis(about[-1]),
            _alert(self.state, sheet, about[-1].tier),
        )
        self.state.log(text, *lines, *outcome, about=[sheet, *concerned])
        past_the_last = len(sheet.in_tier("grave")) >= self.state.options.merge_at
        if past_the_last and any(injury.tier == "grave" for injury in concerned):
            self.state.warn(f"{sheet.name} is past the last tier. Grave injuries do not merge.")


def _rests_lost(injuries: Iterable[Injury], at: int) -> Line | None:
    rests = max(injury.rests_at(at) for injury in injuries)
    return ("danger", f"Full Rests {rests} → 0") if rests else None


def _merged(state: WorkingCampaign, parts: list[Injury], at: int) -> Injury:
    names = (
        name for part in parts for name in part.merged_from or [part.name] if name not in (UNNAMED, MERGED)
    )
    return Injury(
        id=state.new_id("i"),
        name=MERGED,
        location=as_location(region for part in parts for region in part.regions),
        tier=NEXT_TIER[parts[0].tier],
        merged_from=tuple(dict.fromkeys(names))[:MAX_COUNT],
        suffered_at=at,
        since=at,
        week_ends=at + state.options.worsens_after,
        cut={
            "vitality": sum(part.cut_from(VITALITY) for part in parts),
            "sp": sum(part.cut_from(SP) for part in parts),
        },
        effect=_joined((part.effect for part in parts), "; ")[:MAX_NAME],
        gm_notes=_joined((part.gm_notes for part in parts), "\n")[:MAX_NOTE],
        secret=any(part.secret for part in parts),
        secret_deadline=any(part.secret_deadline for part in parts),
        modifies=_summed(parts),
    ).with_tier_penalty(state.options)


def _summed(parts: list[Injury]) -> dict[str, int]:
    total = Counter[str]()
    for part in parts:
        total.update(part.modifies)
    return {key: max(min(by, MAX_NUMBER), -MAX_NUMBER) for key, by in total.items()}


def _names_with_counts(injuries: Iterable[Injury]) -> str:
    counts = Counter(map(name_of, injuries))
    return listed((name if count == 1 else _several(name, count) for name, count in counts.items()), most=6)


def _several(name: str, count: int) -> str:
    return f"{count} {name[:-1]}ies" if name.endswith(" injury") else f"{name} (×{count})"


def _joined(texts: Iterable[str], between: str) -> str:
    return between.join(dict.fromkeys(filter(None, texts)))


def _prognosis(injury: Injury) -> Line | None:
    if injury.worsens_at is None:
        return None
    if injury.tier == "grave":
        return ("danger", f"Needs a professional by {stamp(injury.worsens_at)}")
    return (
        "warning",
        f"Untreated, it becomes {NEXT_TIER[injury.tier].title()} at {stamp(injury.worsens_at)}",
    )


def _alert(state: WorkingCampaign, sheet: Sheet, tier: Tier) -> Line | None:
    """Warn that a tier is nearly or quite full. Secret injuries are not counted, since players may read this."""
    count = sum(not injury.secret for injury in sheet.in_tier(tier))
    if tier == "grave" and count >= state.options.merge_at:
        return ("danger", f"{count} Grave injuries, and no tier above them: what follows is your ruling")
    if tier != "grave" and count == state.options.merge_at - 1:
        return ("warning", f"One more {tier.title()} injury and the {in_letters(count + 1)} merge")
    return None


def heal_injuries(state: WorkingCampaign, sheet: Sheet, injuries: list[Injury], how: str) -> Sheet:
    """Heal these injuries. Secret ones get an entry of their own, so that players can read of the rest."""
    for secret in (False, True):
        if not (healing := [injury for injury in injuries if injury.secret == secret]):
            continue
        before = sheet
        for injury in healing:
            sheet = sheet.healed_of(injury, state.now)
        if state.options.healing_returns_vitality:
            sheet = VITALITY.changed(sheet, sum(injury.number for injury in healing))
        text = (
            f"{sheet.name}'s {_names_with_counts(healing)} {'heals' if len(healing) == 1 else 'heal'} {how}."
        )
        state.log(text, *changes(before, sheet), about=[sheet, *healing])
    return state.put(sheet)
