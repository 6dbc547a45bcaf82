"""The dialogs that start a fight, pass the turn and add foes."""

from tracker.engine.actions import phrases
from tracker.engine.actions.fight import foe_boxes as boxes
from tracker.engine.actions.fight.steps import at_hand, under_way
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.forms.blocks import Option, Part, Row, Text, Tick
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Character
from tracker.engine.simulation.bestiary import kind_named
from tracker.engine.simulation.fight.foes import recalled
from tracker.engine.simulation.fight.order import combatants, still_to_act
from tracker.engine.simulation.work import is_resting


def start(form: Form, state: WorkingCampaign) -> None:
    """During a fight it opens at the holder's initiative, so that a delay is the number and Enter."""
    fighting = combatants(state)
    already = {sheet.id for sheet in fighting}
    outside = [sheet for sheet in phrases.living(state, foes=True) if sheet.id not in already]
    outside.sort(key=lambda sheet: sheet.foe)
    if not (fighting or outside):
        raise Refusal("Add a character first.")
    if named := [sheet for sheet in fighting if sheet.id == form.get("who")]:  # as in `tam initiative 12`
        fighting, outside = named, []
    form.title, form.act = ("Turn order", "Set the order") if state.fight else ("Fight", "Start round 1")
    usual = [sheet.id for sheet in at_hand(state)]
    ticks = {tick.member: tick for tick in form.members("who", phrases.named(outside), usual)}
    joining = [sheet for sheet in outside if ticks[sheet.id].value]
    if state.fight and not joining:
        form.fixed("who", None)
    sheets = (*(sheet for sheet in fighting if not sheet.dead), *outside)
    rows = [_combatant_row(form, state, sheet, ticks.get(sheet.id)) for sheet in sheets]
    form.grid("", ("Who fights", "Initiative", ""), rows)
    if ties := form.get("ties"):
        form.fixed("ties", ties)
    if not state.fight or form.get("foes"):
        _foe_rows(form, state)
    form.say(
        Text("A number or dice, such as d20+2. With no initiatives, the fight only counts rounds.", "muted")
    )
    if any(is_resting(state, sheet.id) for sheet in joining):
        form.say(form.tick("wakes", "It wakes those who are resting", True))
    if state.system.clock.exertion and any(not sheet.foe for sheet in joining):
        form.say(form.tick("exertion", state.system.clock.exertion.label, True))


def _combatant_row(form: Form, state: WorkingCampaign, sheet: Character, tick: Tick | None) -> Row:
    if tick and not tick.value:
        return Row((tick, None, _remarks(state, sheet, "")))
    numbers = form.under("initiative")
    numbers.changes_only = True
    initiative = boxes.initiative_box(
        numbers, state, sheet.id, f"{sheet.name}'s initiative", sheet.initiative
    )
    if not form.starts_at or (state.fight and state.fight.turn == sheet.id):
        form.starts_at = initiative.box.path
    return Row(
        (tick or Text(sheet.name), initiative.box, _remarks(state, sheet, boxes.rolled_in(initiative)))
    )


def _remarks(state: WorkingCampaign, sheet: Character, rolled: str) -> Part:
    fight = state.fight
    remarks = (
        rolled,
        "has the turn" if fight and fight.turn == sheet.id else "",
        "has acted" if fight and sheet.id in fight.acted and fight.turn != sheet.id else "",
        "foe" if sheet.foe else "",
        "" if sheet.presence == "present" else sheet.presence,
        "resting" if is_resting(state, sheet.id) else "",
    )
    return Text(", ".join(filter(None, remarks)), "info" if rolled else "muted")


def _foe_rows(form: Form, state: WorkingCampaign) -> None:
    """A row for each group of foes, and a blank one for the next."""
    groups = form.rows("foes")
    if not groups or groups[-1].get("name"):
        form.values["foes"].append({})
        groups = form.rows("foes")
    rows, named = [], []
    for group in groups:
        name = boxes.name_box(group, state, "Foe", required=False)
        if not name.value:
            group.drop()
            rows.append(Row((name,), group.path))
            continue
        group.defaults = recalled(state, name.value)
        count = group.number("count", "How many", hint="1")
        points = boxes.points_box(group, state, count)
        initiative = boxes.foe_initiative_box(group, state, name)
        cells = (name, count, *(points[:1] if points else ()), initiative.box)
        rows.append(Row((*cells, Text(boxes.rolled_in(points, initiative), "info")), group.path))
        named.append((name.value, group))
    headers = ("Foes", "How many", *(pool.label for pool in state.system.sheets.pools[:1]), "Initiative", "")
    width = len(headers) if named else 1
    form.grid(
        "", headers[:width], (row._replace(cells=(*row.cells, *[None] * width)[:width]) for row in rows)
    )
    for foe, group in named:
        form.details(*boxes.players_boxes(group), title=f"What the players see of {foe}")


def next_turn(form: Form, state: WorkingCampaign) -> None:
    fight, following = under_way(state), next(iter(still_to_act(state)), None)
    form.say(f"The turn goes to {following.name}." if following else f"Round {fight.round + 1} begins.")


def turn(form: Form, state: WorkingCampaign) -> None:
    under_way(state)
    living = [sheet for sheet in combatants(state) if not sheet.dead]
    who, _ = phrases.pick(form, "who", "Character", living, "Nobody in the fight is alive.")
    form.say("The turn goes to", who)


def down(form: Form, state: WorkingCampaign) -> None:
    under_way(state)
    who, _ = phrases.patients(form, state)
    form.say(
        who, "is", standing := form.choice("down", "State", (Option(True, "down"), Option(False, "up again")))
    )
    form.act = "Pass over their turns" if standing.value else "Give them their turns"


def foes(form: Form, state: WorkingCampaign) -> None:
    """The name comes first, since a foe who is known fills in the rest."""
    form.title = "Add foes"
    name = boxes.name_box(form, state, "Name", required=True)
    form.use_defaults(recalled(state, name.value))
    count = form.number("count", "How many", hint="1")
    fields = state.system.models.sheet.model_fields
    needed = {key for key, field in fields.items() if field.is_required()}
    needed -= {"id", "name", *(pool.max_key for pool in state.system.sheets.pools[:1])}
    whole = bool(form.get("_whole") or needed)
    points = None if whole else boxes.points_box(form, state, count)
    initiative = boxes.foe_initiative_box(form, state, name)
    form.details(name, count, points.box if points else None, initiative.box)
    if isinstance(name.value, str) and (kind := kind_named(state, name.value)):
        form.say(Text(kind.summary, "muted"))
    if rolled := boxes.rolled_in(points, initiative):
        form.say(Text(rolled, "info"))
    if whole:
        state.system.sheets.form(form, state, None)
    form.details(*boxes.players_boxes(form), title="What the players see")
    form.say(later := form.tick("_later", "They wait for a later fight"))
    if later.value:
        form.fixed("presence", "away")
    if not needed:
        form.say(form.tick("_whole", "Fill in the whole sheet"))
    several = isinstance(count.value, int) and count.value > 1
    form.act = f"Add {count.value} foes" if several else "Add the foe"
