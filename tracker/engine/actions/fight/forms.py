"""The dialogs that start a fight, pass the turn and add foes."""

from tracker.engine.actions import phrases
from tracker.engine.actions.fight.steps import at_hand, under_way
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.refusal import Refusal
from tracker.engine.forms.blocks import Option, Part, Row, Text
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Character
from tracker.engine.simulation.fight.foes import recalled
from tracker.engine.simulation.fight.order import combatants, still_to_act
from tracker.engine.simulation.work import is_resting


def start(form: Form, state: WorkingCampaign) -> None:
    sheets = phrases.living(state, foes=True)
    if not sheets:
        raise Refusal("Add a character first.")
    already = set(state.fight.members if state.fight else ())
    form.title, form.act = ("Turn order", "Set the order") if state.fight else ("Fight", "Start round 1")
    sheets.sort(key=lambda sheet: sheet.foe)
    outside = [sheet for sheet in sheets if sheet.id not in already]
    usual = [sheet.id for sheet in at_hand(state)]
    ticks = {tick.member: tick for tick in form.members("who", phrases.named(outside), usual)}
    joining = [sheet for sheet in outside if ticks[sheet.id].value]
    if state.fight and not joining:
        form.fixed("who", None)
    rows = []
    for sheet in sheets:
        box = None
        if sheet.id in already or ticks[sheet.id].value:
            numbers = form.under("initiative")
            numbers.changes_only = True
            box = numbers.number(sheet.id, f"{sheet.name}'s initiative", sheet.initiative)
            form.starts_at = form.starts_at or box.path
        rows.append(Row((ticks.get(sheet.id, Text(sheet.name)), box, _state(state, sheet))))
    form.grid("", ("Who fights", "Initiative", ""), rows)
    form.say(Text("Initiative is optional. Without it, the fight only counts rounds.", "muted"))
    if any(is_resting(state, sheet.id) for sheet in joining):
        form.say(form.tick("wakes", "It wakes those who are resting", True))
    if state.system.clock.exertion and any(not sheet.foe for sheet in joining):
        form.say(form.tick("exertion", state.system.clock.exertion.label, True))


def _state(state: WorkingCampaign, sheet: Character) -> Part:
    states = (
        "foe" if sheet.foe else "",
        "" if sheet.presence == "present" else sheet.presence,
        "resting" if is_resting(state, sheet.id) else "",
    )
    return Text(", ".join(filter(None, states)), "muted")


def next_turn(form: Form, state: WorkingCampaign) -> None:
    fight, following = under_way(state), next(iter(still_to_act(state)), None)
    form.say(f"The turn goes to {following.name}." if following else f"Round {fight.round + 1} begins.")


def turn(form: Form, state: WorkingCampaign) -> None:
    under_way(state)
    living = [sheet for sheet in combatants(state) if not sheet.dead]
    who, _ = phrases.pick(form, "who", "Who", living, "Nobody in the fight is alive.")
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
    known = [foe.name for foe in reversed(state.campaign.foes)]
    name = form.text("name", "Name", required=True, width=20, hint="Bandit", suggestions=known)
    form.fields[-1] = name = name._replace(completes=True)
    form.use_defaults(recalled(state, name.value))
    fields = state.system.models.sheet.model_fields
    main = state.system.sheets.pools[:1]
    needed = {key for key, field in fields.items() if field.is_required()}
    whole = bool(form.get("_whole") or needed - {"id", "name", *(pool.max_key for pool in main)})
    form.details(name, *(pool.maximum_field(form, None) for pool in main if not whole))
    if whole:
        state.system.sheets.form(form, state, None)
    count = form.number("count", "How many", hint="1")
    form.details(count, form.number("initiative", "Initiative", hint="none"))
    later = form.tick("_later", "They wait for a later fight")
    form.say(later)
    if later.value:
        form.fixed("presence", "away")
    if form.get("_whole") or not whole:
        form.say(form.tick("_whole", "Fill in the whole sheet"))
    several = isinstance(count.value, int) and count.value > 1
    form.act = f"Add {count.value} foes" if several else "Add the foe"
