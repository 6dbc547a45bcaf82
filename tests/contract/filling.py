"""Makes up steps for any system, by filling in an action's own form as an erratic GM might."""

from copy import deepcopy

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.calendar import plain_time
from tracker.engine.base.durations import DAY, HOUR
from tracker.engine.base.refusal import Refusal
from tracker.engine.forms.blocks import Button, Choice, Grid, Picks, Sentence, Tick
from tracker.engine.forms.form import Form
from tracker.engine.forms.paths import put_at
from tracker.engine.simulation.play import apply
from tracker.engine.views.character_view import character_view

NUMBERS = (0, 1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 8, 12, 17, 25)
DURATIONS = ("2 rounds", "5m", "50m", "1h", "3h", "8h", "20h", "1d", "2d", "6d", "1w", "16d")
WORDS = ("Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Łarch", "<b>Oak</b> & Co", "{{ 7*7 }}", "柳")
SECOND_THOUGHTS = 4


def offers(state):
    """The steps behind the buttons that the window would show."""
    descriptions = [character_view(state, sheet).description for sheet in state.party.values()]
    sections = [
        *state.system.shared.describe(state),
        *(one for each in descriptions for one in each.sections),
    ]
    cards = [card for each in descriptions for card in each.injuries]
    cards += [card for section in sections for card in section.cards]
    found = [each.need.offer for each in descriptions] + [card.offer for card in cards]
    found += [offer for section in sections for offer in section.offers]
    return [offer.step for offer in found if offer]


def opening(state, action, random):
    """What the window might open that action's dialog with."""
    offered = [step for step in offers(state) if step["do"] == action.id]
    if offered and random.random() < 0.5:
        return deepcopy(random.choice(offered))
    step, sheets = {"do": action.id}, list(state.party.values())
    if action.scope in ("party", "campaign") or not sheets:
        return step
    useful = [
        one for one in sheets if not (one.dead or (action.unavailable and action.unavailable(state, one)))
    ]
    sheet = random.choice(useful if useful and random.random() < 0.9 else sheets)
    several = action.scope == "each" and random.random() < 0.2
    step["who"] = [one.id for one in sheets[:3]] if several else sheet.id
    if action.id == "condition" and random.random() < 0.8:
        step |= terms_of_a_condition(state.system, random)
        step |= ties_of_a_condition(sheets, random)
    if action.id in ("condition", "mark", state.system.injuries.action) and random.random() < 0.4:
        changes = (f"{key} {random.choice((-30, -3, -1, 2, 9))}" for key in state.system.numbers)
        step["modifies"] = ", ".join(change for change in changes if random.random() < 0.5)
    if action.id in ("correct", "remove"):
        parts = [{"injury": one.id} for one in (*sheet.injuries, *sheet.healed, *sheet.marks)]
        parts += [{"work": work.id} for work in state.work.values() if sheet.id in work.people]
        step |= random.choice([{}, *parts])
    return step


def terms_of_a_condition(system, random):
    """Left to chance, few conditions would tick."""
    terms = {"lasts": random.choice((None, *DURATIONS)), "ends_with": random.choice((None, *system.rests))}
    every = random.choice(("1 round", "1 round", "50m", "8h", "1d"))
    amount = random.choice((1, 2, 5, "level", "1d4"))
    terms |= {"every": every, random.choice(("damage", "damage", "heal")): amount}
    if random.random() < 0.3:
        terms |= {"level": random.randint(1, 4), "fades": random.random() < 0.5}
    if random.random() < 0.15:
        verdicts = ("end", "lower", "raise", "stay")
        terms |= {"ask": "Save?", "passed": random.choice(verdicts), "failed": random.choice(verdicts)}
    return terms


def ties_of_a_condition(sheets, random):
    """Whose turn it follows, and what it ends with."""
    ties, other = {}, random.choice(sheets)
    if random.random() < 0.3:
        ties |= {"turn_at": random.choice(("start", "end")), "turn_of": random.choice((None, other.id))}
    if other.active_conditions and random.random() < 0.3:
        ties["tied_to"] = {"who": other.id, "name": random.choice(other.active_conditions).name}
    return ties


def laid_out(system, campaign, values):
    """The form with those values in it. Raises a Refusal if it has nothing to offer."""
    form = Form(values)
    system.action(values["do"]).form(form, WorkingCampaign(system, campaign))
    return form


def parts_of(blocks):
    """All that is in their sentences and grids."""
    for block in blocks:
        if isinstance(block, Sentence):
            yield from (*block.parts, block.aside)
        elif isinstance(block, Grid):
            yield from (cell for row in block.rows for cell in row.cells)


def buttons(form):
    return [*form.buttons, *(part for part in parts_of(form.blocks) if isinstance(part, Button))]


def plausible(field, now, random):
    """A value that somebody could give that field in good faith."""
    if isinstance(field, Tick):
        return field.off if field.value else field.on
    if isinstance(field, Choice):
        return deepcopy(random.choice(field.options).value) if field.options else None
    if isinstance(field, Picks):
        return [option.value for option in field.options if random.random() < 0.5]
    return field.read(_typing(field, now, random))


def _typing(box, now, random):
    if box.dice:
        return f"{box.dice.roll(random.randint)} {box.dice_unit}".strip()
    if box.takes_bare_number or box.kind == "numbers":
        return str(random.choice(NUMBERS))
    if box.kind == "duration":
        return random.choice(DURATIONS)
    if box.kind == "time":
        return plain_time(now + random.choice((0, HOUR, 14 * HOUR, DAY, 9 * DAY)))
    return random.choice(box.suggestions if box.suggestions and random.random() < 0.6 else WORDS)


def filled(system, campaign, values, random, *, meddling=0.2):
    """The form after one pass over it. `meddling` is the chance of touching what could be left alone."""
    form, seen = laid_out(system, campaign, values), set()
    if (pressable := buttons(form)) and random.random() < 2 * meddling:
        for path, value in random.choice(pressable).change().items():
            put_at(values, path, deepcopy(value))
        form = laid_out(system, campaign, values)
    while field := next((one for one in form.fields if (one.path, one.label) not in seen), None):
        seen.add((field.path, field.label))
        needed = getattr(field, "required", False) and field.value is None
        # A long worksheet with a fifth of its fields changed would hardly ever be legal.
        if needed or random.random() < meddling * min(1, 10 / len(form.fields)):
            put_at(values, field.path, plausible(field, campaign.now, random))
            form = laid_out(system, campaign, values)
    return form


def made_up(system, campaign, values, random, *, meddling=0.2):
    """A step from the form that opens with those values. When it is refused, the GM tries a few times more."""
    form = filled(system, campaign, values, random, meddling=meddling)
    remedy = {}
    for _ in range(SECOND_THOUGHTS):
        step = {"do": values["do"], **form.step, **remedy}
        try:
            apply(system, campaign, [step])
        except Refusal as refusal:
            if refusal.overridable and random.random() < 0.5:
                ways = [{"if_busy": "queue"}, {"if_busy": "interrupt"}] if refusal.cause == "busy" else []
                remedy |= random.choice([{"anyway": True}, *ways])
            elif form.fields:
                path = form.locate(refusal.field)
                field = random.choice(
                    [one for one in form.fields if one.path[: len(path)] == path] or form.fields
                )
                put_at(values, field.path, plausible(field, campaign.now, random))
                form = filled(system, campaign, values, random, meddling=0)
        else:
            break
    return step
