"""What the squad holds in common: consumables and core resources."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from tracker.engine.api.working_campaign import find, matching
from tracker.engine.base.refusal import FieldFault, Refusal
from tracker.engine.base.values import Flag, Json, Name, Number, Path, Positive, Whole
from tracker.engine.model.inputs import Inputs
from tracker.engine.model.journal import because, moved
from tracker.systems.squad.jobs import Break, Leave, Roll, WeaponWork
from tracker.systems.squad.model import MAX_ITEMS, Item, Relief, WorkingCampaign, with_id
from tracker.systems.squad.rules.stock_index import StockIndex

HOT_PATCH = "Hot Patch I"
PATCH_KIT = "Armor Patch Kit"


class Stock(Relief, Inputs):
    item: Name | None = None
    name: Name | None = None
    """A new name for it."""
    type: Name | None = None
    heals: Positive | None = None
    repairs: Positive | None = None
    only_relieves: Flag = False
    """It no longer heals or repairs."""
    damage_type: Name | None = None
    count: Number = 0
    reserve: Whole | None = None
    remove: Flag = False
    cores: Number = 0


def item_called(state: WorkingCampaign, ref: str, field: str | Path) -> Item:
    return find(state.campaign.stock, ref, "item in the stock", field)


def free_stock(state: WorkingCampaign) -> Counter[str]:
    """How many of each item no break has set aside."""
    return Counter({item.id: item.count for item in state.campaign.stock}) - _set_aside(state)


def _set_aside(state: WorkingCampaign) -> Counter[str]:
    breaks = (work for work in state.work.values() if isinstance(work, Break))
    return Counter(item for work in breaks for care in work.care for item in care.items)


def customisation_cost(state: WorkingCampaign, roll: Roll) -> int:
    spent = roll.success is not False or state.options.failed_customisation_costs
    return state.options.customisation_cores if spent else 0


def free_cores(state: WorkingCampaign) -> int:
    """The core resources that no booked work has set aside."""
    set_aside = 0
    for work in state.work.values():
        if isinstance(work, Break | WeaponWork):
            customisations = (job for job in work.weapon_work if job.job == "customise")
            set_aside += sum(customisation_cost(state, job) for job in customisations)
        elif isinstance(work, Leave):
            for upgrade in work.upgrades:
                if weapon := with_id(state.party[upgrade.who].weapons, upgrade.weapon):
                    set_aside += max(upgrade.to - weapon.accuracy, 0) * state.options.upgrade_cores
    return max(state.campaign.cores - set_aside, 0)


def stock(state: WorkingCampaign, step: Stock) -> None:
    with stocking(state) as take:
        take(step)


@contextmanager
def stocking(state: WorkingCampaign) -> Iterator[Callable[[Stock], None]]:
    """Yield a function that applies a `stock` step. The stock is stored once, so a long import is fast."""
    index = StockIndex(state.campaign.stock)
    yield partial(_take, state, index)
    state.change(stock=tuple(index.items.values()))


def _take(state: WorkingCampaign, index: StockIndex, step: Stock) -> None:
    about_an_item = step.model_fields_set - {"cores", *Inputs.model_fields}
    if step.item is not None:
        _stock_item(state, index, step.item, step)
    elif about_an_item or "cores" not in step.model_fields_set:
        raise Refusal("Name an item, or give a number of core resources.", "item", "missing")
    if step.cores or step.item is None:
        before = state.campaign.cores
        if before + step.cores < 0:
            raise Refusal(f"The squad has only {before} to take away.", "cores")
        if -step.cores > free_cores(state):
            state.warn(
                "That takes core resources that were set aside for booked work, which will go without."
            )
        state.change(cores=before + step.cores)
        state.log("The stock changes.", moved("Core resources", before, before + step.cores))


def _stock_item(state: WorkingCampaign, index: StockIndex, ref: str, step: Stock) -> None:
    if step.remove:
        gone = find(index.like(ref), ref, "item in the stock", "item")
        _warn_if_set_aside(state, gone.replace(count=0))
        index.remove(gone)
        state.log(f"{gone.name} is struck off the stock.", moved(gone.name, gone.count, 0))
        return
    old = next(iter(matching(index.like(ref), ref)), None)
    if old is None and len(index.items) >= MAX_ITEMS:
        raise Refusal(f"The stock holds at most {MAX_ITEMS:,} kinds of item.", "item")
    fields: dict[str, Json] = (
        dict(old) if old else {"id": state.new_id("t"), "name": ref, "type": ref, "count": 0}
    )
    fields |= step.model_dump(include=step.model_fields_set & Relief.model_fields.keys())
    if step.only_relieves:
        fields |= {"heals": None, "repairs": None, "damage_type": None}
    elif step.heals:
        fields |= {"repairs": None, "damage_type": None}
    elif step.repairs:
        fields["heals"] = None
    elif old is None and ref.casefold() == HOT_PATCH.casefold():
        fields["heals"] = state.options.hot_patch_hits
    elif old is None and not (step.exhaustion or step.psych or step.ends):
        raise Refusal(f"Say how many HITS {ref} heals, or how much DR it repairs.", "heals", "missing")
    fields |= step.model_dump(
        include={"name", "type", "heals", "repairs", "damage_type", "reserve"}, exclude_none=True
    )
    if fields.get("repairs") and not fields.get("damage_type"):
        raise Refusal("Say which damage type it repairs.", "damage_type", "missing")
    if (step.repairs or 0) > state.options.kit_most_dr and not (old and old.repairs == step.repairs):
        raise FieldFault("repairs", f"must be at most {state.options.kit_most_dr}")
    if fields["count"] + step.count < 0:
        raise Refusal(f"The stock has only {fields['count']} to take away.", "count")
    item = state.read(Item, {**fields, "count": fields["count"] + step.count})
    if any(
        other.id != item.id and other.name.casefold() == item.name.casefold()
        for other in index.called(item.name)
    ):
        raise Refusal(f"The stock already has {item.name}.", "name")
    if old and old.effect != item.effect:
        state.warn(f"Every {item.name} in the stock {old.effect}. From now on it {item.effect}.")
    if step.count < 0:
        _warn_if_set_aside(state, item)
    if old is None or (old.name, old.type) != (item.name, item.type):
        _warn_of_other_grades(state, index, item)
    index.put(item)
    state.log(
        "The stock changes.",
        moved(item.name, fields["count"], item.count),
        because(f"{item.name} {item.effect}."),
        because(f"A suggested plan leaves {item.reserve} in reserve." if item.reserve else ""),
    )


def _warn_if_set_aside(state: WorkingCampaign, item: Item) -> None:
    if (short := _set_aside(state)[item.id] - item.count) > 0:
        state.warn(f"A break will go without {short} {item.name} that it had set aside.")


def _warn_of_other_grades(state: WorkingCampaign, index: StockIndex, item: Item) -> None:
    if other := index.grade_of_another_type(item):
        state.warn(
            f"{item.name} and {other.name} are different types, so a soldier can have both. "
            f"If they are grades of one item, give this the type {other.type}."
        )
