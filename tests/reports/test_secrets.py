import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.reports.parties import LAYOUTS, RULES, add, injure, markdown, printed, report_of, sample
from tests.table import Table
from tracker.engine.base.refusal import Refusal
from tracker.reports.view import View

REST = {"bedrest": "rest", "critical": "rest", "squad": "r_and_r", "tiered": "full_rest"}
KINDS = st.integers(0, 2)
PEOPLE = st.sampled_from(["Ash", "Bel"])
HAPPENINGS = st.lists(
    st.tuples(
        st.sampled_from(["wait", "injury", "secret injury", "secret character", "notes"]), PEOPLE, KINDS
    ),
    min_size=2,
    max_size=4,
)


def players(table):
    return View(table.system, table.campaign, for_players=True)


def players_copies(table):
    return [form(table, layout, for_players=True) for layout in LAYOUTS for form in (printed, markdown)]


def pools(description):
    return description.penalty, [
        (one.label, one.value, one.maximum) for one in description.gauges if one.rolled
    ]


def but_for_pools(table):
    """All that a players' view offers, with the penalties and the pools that are rolled with left out."""
    view = players(table)
    sheets = []
    for one in view.party:
        shown = one.description
        cards = (*shown.injuries, *one.marks, *(card for part in shown.sections for card in part.cards))
        sheets.append(
            (
                one.sheet.name,
                one.sheet.gm_notes,
                shown.need._replace(offer=None),
                [gauge for gauge in shown.gauges if not gauge.rolled],
                [(badge.text, badge.tone) for badge in shown.badges],
                [card._replace(id="", offer=None) for card in cards],
                shown.reminder,
                view.fit_again(one.sheet),
            )
        )
    return sheets, view.alarms(), view.outlook(), view.work(), view.waiting(), view.shared()


def told(table):
    return {(entry.at, entry.text) for entry in players(table).entries(table.journal)}


pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize("rules", RULES)
@settings(max_examples=20)
@given(happenings=HAPPENINGS, rests=st.booleans())
def test_players_see_the_same_with_and_without_secrets_but_for_true_pools(rules, happenings, rests):
    plain, secretive = both = sample(rules), sample(rules)
    for table in both:
        add(table, "Ash")
        add(table, "Bel")
    for place, (what, who, kind) in enumerate(happenings):
        if what == "secret injury":
            injure(secretive, who, f"Hush {place}", kind, secret=True)
        elif what == "secret character":
            add(secretive, f"Hush {place}", secret=True)
            injure(secretive, f"Hush {place}", "Hush wound", kind)
        elif what == "notes":
            secretive.do("correct", who=who, gm_notes=f"Hush {place}")
            secretive.do("note", who=who, text="Hush")
        else:
            for table in both:
                if what == "wait":
                    table.do("advance", by=f"{kind + 1}m")
                else:
                    injure(table, who, f"Cut {place}", kind, gm_notes="Hush" if table is secretive else "")
    for table in both if rests else ():
        injure(table, "Ash", "Graze")
        table.do(REST[rules], who=["Ash"])

    assert but_for_pools(secretive) == but_for_pools(plain)
    assert told(secretive) <= told(plain)  # an entry whose sums count a secret injury is left out whole
    assert not any("hush" in copy.lower() for copy in players_copies(secretive))
    for one in players(secretive).party:
        assert pools(one.description) == pools(secretive.described(one.sheet.id))
    if all(what != "secret injury" for what, _, _ in happenings):
        assert players_copies(secretive) == players_copies(plain)


@pytest.mark.parametrize("rules", RULES)
def test_any_injury_or_character_of_a_sample_can_be_made_secret_afterwards(rules):
    for sheet in sample(rules).campaign.party:
        table = sample(rules)
        table.do("correct", who=sheet.id, secret=True)
        assert sheet.name in markdown(table)
        assert not any(sheet.name in copy for copy in players_copies(table))
        for injury in sheet.injuries:
            table = sample(rules)
            table.do("correct", who=sheet.id, injury=injury.id, secret=True)
            namesakes = [
                one for any_one in table.campaign.party for one in any_one.injuries if one.name == injury.name
            ]
            assert len(namesakes) > 1 or not any(injury.name in copy for copy in players_copies(table))


@pytest.mark.parametrize(("rules", "field"), [("critical", "timer"), ("tiered", "ago")])
@settings(max_examples=10)
@given(minutes=st.integers(1, 9_000), kind=KINDS)
def test_nothing_that_players_see_depends_on_when_a_secret_deadline_falls(rules, field, minutes, kind):
    def copies(length):
        table = sample(rules)
        add(table, "Ash")
        injure(table, "Ash", "Known", 2)
        injure(table, "Ash", "Gut wound", kind, secret_deadline=True, **{field: length})
        return players_copies(table)

    assert copies(f"{minutes}m") == copies("30s")
    assert "Gut wound" in copies("30s")[0]


def test_a_secret_deadline_shows_no_alarm_no_order_and_no_false_date():
    table = Table("critical")
    add(table, "Ash")
    add(table, "Bel")
    injure(table, "Ash", "Broken arm", 1)
    injure(table, "Bel", "Gut wound", 2, secret_deadline=True)

    assert markdown(table).index("## Bel") < markdown(table).index("## Ash")
    assert markdown(table, for_players=True).split("## Ash")[1].split("## ")[1].splitlines()[:4] == [
        "Bel",
        "- Health 12 / 12",
        "- **Gut wound**",
        "- No date yet for a full recovery.",
    ]
    assert players(table).alarms() == []


def test_a_secret_deadline_that_has_run_out_is_not_announced():
    table = Table("critical")
    add(table, "Ash")
    injure(table, "Ash", "Gut wound", 2, secret_deadline=True)
    table.do("advance", by="1d")

    assert "Time has run out" in markdown(table)
    assert "out" not in markdown(table, for_players=True).lower()
    assert all(at < table.campaign.now for at, _ in told(table))


def test_recovery_is_dated_again_once_a_secret_deadline_is_over():
    table = Table("critical")
    add(table, "Ash")
    injure(table, "Ash", "Gut wound", 0, timer="1h", secret_deadline=True)
    table.do("stabilize", healer="Ash", who="Ash", injury="Gut wound", result={"success": True})

    assert "Fit again on Day 4." in markdown(table, for_players=True)


def test_a_pool_that_a_secret_injury_lowers_stays_true_and_is_not_explained():
    table = Table("tiered")
    add(table, "Ash")
    injure(table, "Ash", "Curse", 2, secret=True)

    assert markdown(table, for_players=True).splitlines()[3:] == [
        "## Ash",
        "- Vitality 27 / 27 · −3 to Trait Checks",
    ]
    assert players(table).party[0].description.gauges[0].note == ""


def test_work_on_a_secret_injury_or_by_a_secret_healer_is_not_shown():
    for correction in ({"who": "Ilse", "injury": "Broken arm"}, {"who": "Tam"}):
        table = sample("critical")
        assert "15:50" in markdown(table, for_players=True).split("## Work")[1]
        table.do("correct", secret=True, **correction)
        assert not any("until Day" in copy.replace("\xa0", " ") for copy in players_copies(table))


def test_a_rest_until_healthy_does_not_give_a_secret_wound_away():
    table = Table("bedrest")
    add(table, "Ash")
    injure(table, "Ash", "Hush wound", secret=True)
    table.do("rest", who=["Ash"])

    assert "Rest until Day 16" in markdown(table)
    assert markdown(table, for_players=True).splitlines()[3:] == ["## Ash", "- Status: Healthy"]


def test_a_lockdown_goes_on_for_players_without_its_secret_wounds_and_soldiers():
    table = Table("squad")
    add(table, "Ash")
    add(table, "Hush", secret=True)
    injure(table, "Ash", "Hush wound", secret=True)
    injure(table, "Ash", "Burn")
    table.do("lockdown", takes="6h", facility=True, care=[{"who": "Ash", "remove": "Hush wound"}])

    assert players(table).work() == ["Lockdown for Ash, until Day 1, 14:00"]
    assert not any("Hush" in copy for copy in players_copies(table))


@pytest.mark.parametrize("rules", RULES)
def test_secrets_stay_out_of_the_journal_after_they_are_removed(rules):
    table = Table(rules)
    add(table, "Ash")
    add(table, "Hush", secret=True)
    injure(table, "Ash", "Hush wound", secret=True)
    table.do("remove", who="Hush")
    table.do("remove", who="Ash", injury="Hush wound")

    assert markdown(table, "journal").count("Hush") >= 4
    assert markdown(table, "journal", for_players=True).replace("08:00 ", "").splitlines()[4:] == [
        "- Ash joins the campaign."
    ]


def test_a_medical_history_leaves_out_secret_injuries_that_healed_and_their_marks():
    table = Table("critical")
    add(table, "Ash")
    injure(table, "Ash", "Hush wound", procedure="advanced", consequence="Hush scar", secret=True)
    table.do("advance", by="1w")

    gms = markdown(table, "record", who=["Ash"])
    assert "Healed Day" in gms and "Hush scar" in gms
    assert "Hush" not in markdown(table, "record", who=["Ash"], for_players=True)


def test_a_players_copy_of_a_secret_character_is_refused():
    table = Table("critical")
    add(table, "Spy", secret=True)

    with pytest.raises(Refusal, match="Spy is secret"):
        report_of(table, "slips", who=["Spy"], for_players=True)


@pytest.mark.parametrize("form", [printed, markdown])
@pytest.mark.parametrize("layout", ["party", "slips"])
def test_the_gms_copy_holds_notes_and_marks_what_is_secret(form, layout):
    table = Table("critical")
    add(table, "Ash", gm_notes="A changeling")
    injure(table, "Ash", "Bite", 2, secret_deadline=True, gm_notes="Venom")

    copy = form(table, layout)
    assert "A changeling" in copy and "Venom" in copy and "secret deadline" in copy.lower()


def test_the_gm_is_told_when_a_merge_hides_injuries_that_players_knew_of():
    table = Table("tiered")
    add(table, "Ash")
    table.do("injure", who="Ash", tier="trivial", name="Hex", secret=True)
    table.do("injure", who="Ash", tier="trivial", name="Bruise", count=4)

    assert "It is secret, as one of its parts was" in table.told()[-1]
    assert not players(table).party[0].sheet.injuries


def test_making_an_injury_secret_hides_the_mark_that_is_named_for_it():
    table = Table("critical")
    add(table, "Ash")
    table.do("injure", who="Ash", name="Werewolf bite", timer="1h")
    table.do("advance", by="1h")
    table.do("answer", choice="lasting")
    table.do("correct", who="Ash", injury="Werewolf bite", secret=True)

    assert table["Ash"]["marks"] == ["Marked by Werewolf bite"]
    assert not any("Werewolf" in copy for copy in players_copies(table))


def test_a_rest_that_only_a_secret_wound_called_for_ends_unseen():
    table = Table("bedrest")
    add(table, "Ash")
    table.do("wound", who="Ash", levels=2, secret=True)
    table.do("rest", who=["Ash"])
    table.do("interrupt", who="Ash")

    assert [text for _, text in told(table)] == ["Ash joins the campaign."]


def test_what_a_secret_soldier_buys_is_not_in_the_players_journal():
    table = Table("squad")
    table.do("add", name="Spy", max_hits=9, secret=True)
    table.do("stock", item="Foam", heals=4)
    table.do("r_and_r", purchases={"Foam": 7})
    table.do("advance", by="7d")

    assert table.status["stock"] == {"Foam": 7}
    assert [text for _, text in told(table)] == ["The stock changes."]
