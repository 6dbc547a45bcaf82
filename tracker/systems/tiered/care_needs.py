"""What the care plan knows of Three Tiers: the injuries to tend, and who is short of Vitality."""

from collections.abc import Iterator, Mapping, Sequence

from tracker.engine.actions.care.step import care_plan
from tracker.engine.api.care import Candidate, CareNeed, CareRules, Stake, Stock
from tracker.engine.base.odds import certain
from tracker.systems.tiered.model import NEXT_TIER, SP, VITALITY, Injury, Sheet, WorkingCampaign
from tracker.systems.tiered.rules.heal import skill_of


def _unfit(state: WorkingCampaign, sheet: Sheet) -> str:
    return "Unconscious" if sheet.unconscious else "" if sheet.vitality else "at 0 Vitality"


def _stamina(sheet: Sheet) -> Stock | None:
    return Stock(SP.label, SP.current(sheet)) if SP.tracked(sheet) else None


def _healing(state: WorkingCampaign, sheet: Sheet) -> Candidate:
    """More dice come first, and then the smaller penalty."""
    skill = skill_of(state, sheet)
    note = f"Needs {skill.threshold - skill.penalty} · {skill.dice}"
    return Candidate(100 * skill.dice.number + skill.penalty, note)


def _needs(state: WorkingCampaign, patients: Sequence[Sheet], healers: Sequence[Sheet]) -> Iterator[CareNeed]:
    able = {sheet.id: _healing(state, sheet) for sheet in healers}
    tenders = {healer: candidate._replace(note="") for healer, candidate in able.items()}
    for sheet in patients:
        for injury in sheet.injuries:
            if not injury.treated:
                yield _tending(state, sheet, injury, tenders)
        missing = VITALITY.missing(sheet)
        if missing and (sheet.vitality or state.options.revive_at_zero):
            yield CareNeed(
                {"do": "heal", "who": sheet.id},
                "Heal",
                Stake.RECOVERY,
                f"or stays {missing} Vitality short" if sheet.vitality else "or stays at 0 Vitality",
                able,
                gravity=-sheet.vitality,
                effort=state.options.heal_sp,
                same_form="",
            )


def _tending(
    state: WorkingCampaign, sheet: Sheet, injury: Injury, tenders: Mapping[str, Candidate]
) -> CareNeed:
    step = {"do": "tend", "who": sheet.id, "injury": injury.id, "others_too": False}
    worsens = None if injury.worsens_at is None else certain(injury.worsens_at - state.now)
    if injury.tier == "grave":
        return CareNeed(
            step,
            f"Professional care for {injury.name}",
            Stake.LIFE if worsens else Stake.RECOVERY,
            "or it may cripple or kill" if worsens else "or it does not heal",
            {},
            end_by=worsens,
            lacking="It takes a professional",
            by_outsider={"professional": True},
        )
    stake = Stake.LASTING_HARM if injury.tier == "harmful" else Stake.WINDOW
    loss = f"or it becomes {NEXT_TIER[injury.tier].title()}"
    return CareNeed(
        step, f"Tending for {injury.name}", stake, loss, tenders, end_by=worsens, same_form=injury.tier
    )


CARE_PLAN = care_plan(CareRules(_needs, _unfit, reserve=_stamina))
