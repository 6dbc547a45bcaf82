"""Whatever has happened can be summed up, and folding the journal loses no line."""

from tests.contract.stories import accepted, some
from tracker.reports.downtime import before_and_after
from tracker.reports.recap import recap
from tracker.reports.rests import Rests
from tracker.reports.summary import in_a_line


def test_a_summary_names_no_foe_and_nobody_who_is_secret(system):
    for turn in some(accepted(system), 20):
        with turn.retold():
            entries = turn.outcome.entries
            both = (
                recap(system, turn.after, entries, 0),
                before_and_after(system, turn.before, turn.after, entries),
            )
            leads = {paragraph[0][1] for told in both if told for paragraph in told.aloud}
            leads |= {f"{row.name}:" for told in both if told for row in told.table}
            known = {sheet.given_name for sheet in turn.after.party if not (sheet.secret or sheet.foe)}
            # Players number those who share a name among the ones that they know of.
            hidden = {sheet.name for sheet in turn.after.party if sheet.given_name not in known}
            assert leads.isdisjoint(f"{name}:" for name in hidden)
            assert "\ufdd0" not in "".join(in_a_line(one) for told in both if told for one in told.aloud)


def test_every_line_is_in_just_one_passage_and_no_note_is_folded(system):
    turns = accepted(system)
    journal = [entry for turn in turns for entry in turn.outcome.entries]
    rests = Rests(system.bind(turns[-1].after), turns[-1].after)
    runs = list(rests.passages(journal, range(len(journal))))
    assert [place for run in reversed(runs) for place in run] == list(range(len(journal)))
    notes = [[one for one in entries if one.action == "note"] for entries in (journal, rests.folded(journal))]
    assert notes[0] == notes[1]
