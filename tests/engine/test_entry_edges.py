"""Boundaries in what is typed and proposed."""

from tests.table import SYSTEMS
from tracker.engine.base.dice import Dice
from tracker.engine.entry.proposal import Proposal
from tracker.engine.entry.quick.people import Called
from tracker.engine.entry.quick.subjects import Subjects
from tracker.engine.forms.box_values import roll_reader
from tracker.engine.simulation.play import apply


def test_someone_named_beside_a_group_is_never_skipped_silently():
    bandits, kit = Called("bandits", ("c-2", "c-3"), crowd=True), Called("Kit", ("c-1",))
    assert Subjects.of([bandits]).everyone
    assert not Subjects.of([bandits, kit]).everyone


def test_a_number_that_could_be_the_die_or_the_total_needs_its_unit():
    read = roll_reader(Dice(1, 8, plus=2), "days")  # the die shows 1 to 8, and the total is 3 to 10
    assert [read(text) for text in ("1", "5", "10")] == ["3 days", "5", "10 days"]


def test_work_that_ends_on_a_deadline_does_not_pass_it():
    system = SYSTEMS["critical"]
    party = [{"do": "add", "name": name, "max_health": 9} for name in ("Dov", "Kit", "Mara")]
    injuries = [
        {"do": "injure", "who": "Dov", "name": "Lung", "timer": "1h", "recovery": "7d"},
        {"do": "injure", "who": "Kit", "name": "Arm", "treatment_required": True, "recovery": "7d"},
    ]
    campaign = apply(system, system.models.campaign(name="Edges"), [*party, *injuries]).campaign
    _, kit, mara = campaign.party

    def deadlines_passed(takes):
        step = {"do": "treatment", "healer": mara.id, "who": kit.id, "takes": takes}
        return len(Proposal(system, campaign, step).passes)

    assert [deadlines_passed("60m"), deadlines_passed("61m")] == [0, 1]
