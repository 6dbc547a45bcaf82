"""The closed-form course of recovery, against the rules played out one day at a time."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.systems.bedrest.model import Sheet, Wound
from tracker.systems.bedrest.options import Options
from tracker.systems.bedrest.rules.recovery import days_left, days_to_milestone, rested

RULES = st.sampled_from([Options(minor_rule="by_end"), Options(minor_rule="flat")])
WOUNDS = st.fixed_dictionaries(
    {
        "levels": st.integers(0, 3),
        "minor": st.integers(0, 9),
        "treatment": st.sampled_from([None, "failure", "success", "total"]),
        "magic": st.sampled_from([0, 3, 8]),
        "days_rested": st.sampled_from([0, 0, 4, 14]),
    }
).filter(lambda wound: wound["levels"] or wound["minor"])


@st.composite
def sheets(draw):
    wounds = draw(st.lists(WOUNDS, min_size=1, max_size=4))
    injuries = [Wound(id=f"i-{at}", name="Wound", at=at, **fields) for at, fields in enumerate(wounds)]
    end, feats = draw(st.integers(1, 7)), draw(st.integers(0, 2))
    return Sheet(id="c-1", name="Oda", end=end, feat_days=feats, injuries=injuries)


def day_by_day(sheet, rule):
    """The levels and minor HP that are left at the end of each day of rest."""
    extra = {"untreated": 5, "treated": 0, "total": -3}
    untreated_first = sorted(sheet.injuries, key=lambda wound: wound.care != "untreated")
    levels = [wound for wound in untreated_first for _ in range(wound.levels)]
    pools = {care: sum(wound.minor for wound in sheet.injuries if wound.care == care) for care in extra}
    toward_level, pool_days, healed = sheet.days_rested, 0, 0
    while levels or any(pools.values()):
        care = next((care for care in pools if pools[care]), None)
        if care is None or (care == "total" and levels and levels[0].care == "total"):
            toward_level += 1
        if care:
            pool_days += 1
            if rule.minor_rule == "flat":
                healed = pools[care] if pool_days == {"untreated": 5, "treated": 2, "total": 1}[care] else 0
            else:
                healed = pool_days // (3 if care == "untreated" else 1) * sheet.end // 2
            if healed >= pools[care]:
                pools[care] = pool_days = healed = 0
        while levels and not any(pools.values()):
            needed = max(10 + extra[levels[0].care] - levels[0].magic - sheet.feat_days, 3)
            if toward_level < needed:
                break
            toward_level -= needed
            levels.pop(0)
        yield len(levels), sum(pools.values()) - healed


@settings(max_examples=150)
@given(sheets(), RULES)
def test_any_number_of_days_at_once_pays_what_single_days_do(sheet, rule):
    expected = list(day_by_day(sheet, rule))
    assert days_left(sheet, rule) == len(expected)
    stepped = sheet
    for day, standing in enumerate(expected, 1):
        stepped = rested(stepped, rule, 1, now=0)
        assert (stepped.levels, stepped.minor) == standing
        assert stepped.injuries == rested(sheet, rule, day, now=0).injuries
        assert days_left(stepped, rule) == len(expected) - day


@given(sheets(), RULES)
def test_no_level_is_gained_before_the_next_milestone(sheet, rule):
    days = days_to_milestone(sheet, rule)
    standings = list(day_by_day(sheet, rule))
    assert all(levels == sheet.levels for levels, _ in standings[: days - 1])
    assert standings[days - 1] != (sheet.levels, sheet.minor)
