"""Every dialog opens in the real window, and every layout prints."""

from typing import get_args

import pytest
from pypdf import PdfReader

from tests.contract.filling import opening, parts_of
from tests.contract.stories import SYSTEMS, accepted, its_share, retelling, sample, some
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.forms.blocks import Details, Field, Grid
from tracker.engine.views.character_view import character_view
from tracker.reports.html import as_html
from tracker.reports.markdown import as_markdown
from tracker.reports.request import Layout, Request, report
from tracker.reports.text import status_text
from tracker.ui.blocks.plan import ROWS_AT_FIRST
from tracker.ui.paper.command import write_pdf
from tracker.ui.players.board import board


def _paths_in_view(blocks):
    unfolded = (
        field for block in blocks if isinstance(block, Details) and not block.title for field in block.fields
    )
    shown = (one._replace(rows=one.rows[:ROWS_AT_FIRST]) if isinstance(one, Grid) else one for one in blocks)
    return (part.path for part in (*parts_of(shown), *unfolded) if isinstance(part, Field))


def test_every_dialog_opens_with_a_widget_for_each_field(system, gm, random):
    gm.start(system.info.id, sample=True, systems=SYSTEMS)
    for turn in its_share(system):
        gm.session.restore(gm.session.document._replace(campaign=turn.before))
        values = opening(WorkingCampaign(system, turn.before), system.action(turn.step["do"]), random)
        values |= {key: turn.step[key] for key in ("who", "injury", "work") if key in turn.step}
        with retelling(*turn.history, values):
            gm.page.commands.open(values)
            gm.settle()
            blocks = gm.dialog.proposal.form.blocks
            assert {widget.field.path for widget in gm.dialog.form.inputs()} >= set(_paths_in_view(blocks))
            assert not gm.dialog.grab().isNull()
            gm.press("Escape")
            assert (gm.dialog, gm.session.campaign) == (None, turn.before)


@pytest.mark.parametrize("layout", get_args(Layout))
def test_every_layout_of_the_sample_prints_every_character_and_injury(system, layout, qapp, tmp_path):
    played = sample(system)
    write_pdf(system, played.campaign, played.entries, tmp_path / "out.pdf", layout=layout)
    text = " ".join(" ".join(page.extract_text() for page in PdfReader(tmp_path / "out.pdf").pages).split())
    state = WorkingCampaign(system, played.campaign)
    # The recap is of who is hurt, and leaves the others out on purpose.
    names = [sheet.name for sheet in state.party.values() if sheet.injuries or layout != "recap"]
    if layout != "journal":
        names += [
            card.title
            for sheet in state.party.values()
            for card in character_view(state, sheet).description.injuries
        ]
    assert [name for name in names if name not in text] == []


def test_whatever_has_happened_can_be_reported_and_players_are_told_no_secret(system):
    for turn in some(accepted(system), 4):
        campaign = turn.after.replace(party=tuple(map(_with_telltale_secrets, turn.after.party)))
        with turn.retold():
            assert "Hush" in status_text(system, campaign) or not any(
                one.secret and not one.foe for one in campaign.party
            )
            seen = [str(board(system, campaign, exact=True))]
            for layout in get_args(Layout):
                chosen = report(system, campaign, turn.outcome.entries, Request(layout, for_players=True))
                seen += [as_markdown(chosen), str(list(as_html(chosen).blocks))]
            assert "Hush" not in "".join(seen)


def _with_telltale_secrets(sheet):
    def renamed(thing):
        return thing.replace(name="Hush" if thing.secret else thing.name, gm_notes="Hush")

    parts = {key: tuple(map(renamed, getattr(sheet, key))) for key in ("injuries", "healed", "marks")}
    return renamed(sheet).replace(**parts)
