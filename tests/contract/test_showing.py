"""Whatever has happened, a campaign can be shown, and whatever is typed, a form answers."""

import json
from contextlib import suppress

from tests.contract.filling import filled, laid_out, offers, opening
from tests.contract.stories import accepted, empty, its_share, retelling, sample, some
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.entry.proposal import Proposal
from tracker.engine.entry.quick.entry import understand
from tracker.engine.forms.blocks import Typed
from tracker.engine.views.character_view import character_view
from tracker.engine.views.forecast import fit_again, forecast
from tracker.engine.views.prognosis import prognosis
from tracker.engine.views.status import status
from tracker.engine.views.timeline import lane

MISTYPED = (
    "",
    " ",
    "-",
    "-3",
    "0",
    "1.5",
    "x",
    "1d6",
    "2 ? x",
    "999999999999999",
    "999999w",
    "Day",
    "½",
    "\ufdd0",
)


def test_every_character_can_be_described_and_forecast(system):
    for turn in some(accepted(system), 20):
        state = WorkingCampaign(system, turn.after)
        with turn.retold():
            assert len(json.loads(json.dumps(status(system, turn.after)))["party"]) == len(state.party)
            for sheet in state.party.values():
                view, ahead = character_view(state, sheet), forecast(state, sheet)
                description = view.description
                assert sorted(
                    card.id for card in (*description.injuries, *view.conditions) if card.id[0] == "i"
                ) == sorted(one.id for one in sheet.injuries)
                assert description.gauges
                assert all(0 <= card.timer.fraction <= 1 for card in description.injuries if card.timer)
                hurt = system.forecast.fit_goal.unmet(sheet) or ahead.permanent
                assert bool(fit_again(state, ahead)) == bool(hurt and not (sheet.dead or sheet.foe))
                shown = str(
                    (description, lane(state, sheet, prognosis(state, sheet)), system.shared.describe(state))
                )
                assert "\\ufdd0" not in shown


def test_every_offer_opens_its_dialog_for_the_one_it_names(system):
    for turn in some(accepted(system), 12):
        for step in offers(WorkingCampaign(system, turn.after)):
            with turn.retold(step):
                opened = laid_out(system, turn.after, json.loads(json.dumps(step))).step
                named = step.keys() & opened.keys() & {"who", "injury"}
                assert {key: opened[key] for key in named} == {key: step[key] for key in named}


def answers(proposal):
    """Whether the dialog has an outcome to show, or a reason why not."""
    return bool(proposal.preview() if proposal.start else proposal.refusal.reason)


def test_every_dialog_answers_in_an_empty_campaign_and_in_the_sample(system):
    for campaign in (empty(system), sample(system).campaign):
        for action in system.actions:
            assert answers(Proposal(system, campaign, {"do": action.id})), action.id


def test_a_form_answers_whatever_is_typed(system, random):
    for turn in its_share(system):
        values = opening(WorkingCampaign(system, turn.before), system.action(turn.step["do"]), random)
        with suppress(Refusal):
            filled(system, turn.before, values, random, meddling=0.4)
        proposal = Proposal(system, turn.before, values)
        boxes = [field for field in proposal.form.fields if isinstance(field, Typed)]
        for box in boxes[:: len(boxes) // 20 + 1]:  # a fight may have a box for each of a hundred foes
            for text in random.sample(MISTYPED, 2):
                with retelling(*turn.history, proposal.values, {"typed": text, "into": box.path}):
                    proposal.edit({box.path: box.read(text)})
                    assert answers(proposal)
            proposal.edit({box.path: box.value})


def test_quick_entry_knows_every_action_by_its_title_and_answers_any_words(system, random):
    state = WorkingCampaign(system, sample(system).campaign)
    words = [*(sheet.name for sheet in state.party.values()), "all", "for", "3", "2h", *MISTYPED]
    for action in system.actions:
        assert understand(state, action.title).steps[0]["do"] == action.id
        for _ in range(2):
            text = " ".join(
                (random.choice(words[:3]), action.title, *random.sample(words, random.randint(0, 3)))
            )
            with retelling({"typed": text}), suppress(Refusal):
                for step in understand(state, text).steps:
                    assert answers(Proposal(system, state.campaign, step))
