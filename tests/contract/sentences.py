"""Gathers what the stories make the app say. To read it all: `python -m tests.contract.sentences GAME...`."""

import re
import sys
from typing import get_args

from tests.contract.filling import WORDS, laid_out
from tests.contract.stories import SYSTEMS, accepted, one_of_each, sample, some, stories, turns
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.forms.blocks import Grid, Sentence, Text
from tracker.engine.model.journal import as_told, render, wording
from tracker.engine.simulation.captions import prompt_line, work_line
from tracker.engine.simulation.play import StepRefused, apply
from tracker.engine.views.banner import notice
from tracker.engine.views.character_view import character_view
from tracker.engine.views.forecast import fit_again, forecast
from tracker.engine.views.ward import ward_card
from tracker.reports.markdown import as_markdown
from tracker.reports.recap import recap
from tracker.reports.request import Layout, Request, report
from tracker.reports.summary import in_a_line


def in_the_journal(system):
    """Entries and their lines, which are also the dialogs' previews, and warnings."""
    for outcome in (sample(system), *(turn.outcome for turn in accepted(system))):
        calendar = outcome.campaign.calendar
        for entry in outcome.entries:
            yield from (text for _, text in as_told(entry, calendar))
        yield from (render(wording(warning), calendar) for warning in outcome.warnings)


def in_refusals(system):
    for turn in turns(system):
        if turn.outcome is None:
            try:
                apply(system, turn.before, [turn.step])
            except StepRefused as refusal:
                yield refusal.reason


def on_the_page(system, moments):
    """The top line, the sheets and the cards, at about so many moments of the stories."""
    for campaign in (sample(system).campaign, *(turn.after for turn in some(accepted(system), moments))):
        state = WorkingCampaign(system, campaign)
        yield from (work_line(state, work) for work in campaign.work)
        yield from (prompt_line(state, prompt) for prompt in campaign.prompts)
        if top_line := notice(state):
            yield top_line.text
        for sheet in state.party.values():
            yield from _on_a_sheet(state, character_view(state, sheet))
            yield from (event.text for event in state.events(sheet))


def _on_a_sheet(state, character):
    sheet, card = character.description, ward_card(state, character)
    yield from (sheet.need.text, sheet.need.alarm, sheet.stats, sheet.penalty, sheet.reminder, card.activity)
    yield from (gauge.note for gauge in sheet.gauges)
    yield from (badge.text for badge in sheet.badges)
    yield from (ailment.time for ailment in card.ailments)
    for line in (*sheet.injuries, *(line for section in sheet.sections for line in section.cards)):
        yield from (line.title, line.subtitle, line.effect, line.note, line.needs, line.when)
        yield from (line.timer.text, line.timer.when) if line.timer else ()


def in_forecasts(system, moments):
    for turn in some(accepted(system), moments):
        state = WorkingCampaign(system, turn.after)
        yield from (fit_again(state, forecast(state, sheet)) for sheet in state.party.values())


def on_paper(system):
    """Every layout of the sample, and the recap of each story."""
    outcome = sample(system)
    for layout in get_args(Layout):
        chosen = report(system, outcome.campaign, outcome.entries, Request(layout=layout))
        yield from as_markdown(chosen).splitlines() if layout not in ("journal", "rules") else ()
    for story in stories(system):
        journal = [entry for turn in story if turn.outcome for entry in turn.outcome.entries]
        if told := recap(system, story[-1].after, journal, 0):
            yield from map(in_a_line, told.aloud)


def in_dialogs(system):
    """Each dialog's own sentences, with its fields in brackets."""
    for turn in one_of_each(system):
        try:
            blocks = laid_out(system, turn.before, dict(turn.step)).blocks
        except Refusal:
            continue
        for block in blocks:
            if isinstance(block, Sentence):
                yield from (" ".join(filter(None, map(read_out, block.parts))), read_out(block.aside))
            elif isinstance(block, Grid):
                cells = (cell for row in block.rows for cell in row.cells)
                yield from (read_out(cell) for cell in cells if isinstance(cell, str | Text))


def read_out(part):
    if part is None or isinstance(part, str):
        return part or ""
    return part.text if isinstance(part, Text) else f"[{part.label}]"


def patterns(sentences, names):
    """One sentence of each pattern: those that differ only in names and in numbers other than 1 are alike."""
    any_name = "|".join(map(re.escape, sorted({*WORDS, *names}, key=len, reverse=True)))
    found = {}
    for sentence in filter(None, sentences):
        pattern = re.sub(rf"(?:{any_name})(?: \d+)?(?:(?:, | and )(?:{any_name}))*", "X", sentence)
        pattern = re.sub(r"(Day \d+, )?\d\d:\d\d|Day \d+", "T", pattern)
        found.setdefault(re.sub(r"[+−-]?\d+", "N", pattern), sentence)
    return found


if __name__ == "__main__":
    printed = set()
    for game in sys.argv[1:]:
        system = SYSTEMS[game]
        sheets = [sheet for turn in accepted(system) for sheet in turn.after.party]
        names = {sheet.name for sheet in sheets}
        for place, sentences in (
            ("journal", in_the_journal(system)),
            ("refusals", in_refusals(system)),
            ("page", on_the_page(system, 25)),
            ("forecasts", in_forecasts(system, 4)),
            ("paper", on_paper(system)),
            ("dialogs", in_dialogs(system)),
        ):
            found = patterns(sentences, names)
            print(f"## {game}: {place}", *(found[key] for key in sorted(found.keys() - printed)), sep="\n")
            printed |= found.keys()
