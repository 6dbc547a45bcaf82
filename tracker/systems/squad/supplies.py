"""What the squad holds in common: consumables, core resources and vehicle repair projects."""

from collections import Counter

from tracker.engine.game import find, matching
from tracker.engine.inputs import Inputs
from tracker.engine.journal import because, moved
from tracker.engine.refusal import Refusal
from tracker.engine.values import Flag, Json, Name, Number, Path, Positive, Ref, Whole
from tracker.systems.squad.jobs import Break, Leave, Roll, WeaponWork
from tracker.systems.squad.model import MAX_ITEMS, Game, Item, KitSize, Project, replacing, with_id

HOT_PATCH = "Hot Patch I"
PATCH_KIT = "Armor Patch Kit"


class Stock(Inputs):
    item: Name | None = None
    name: Name | None = None
    """A new name for it."""
    type: Name | None = None
    heals: Positive | None = None
    repairs: KitSize | None = None
    damage_type: Name | None = None
    count: Number = 0
    remove: Flag = False
    cores: Number = 0


class EditProject(Inputs):
    project: Ref | None = None
    name: Name | None = None
    lockdowns: Positive = 1
    done: Whole = 0
    facility: Flag = False
    remove: Flag = False


def item_called(game: Game, ref: str, field: str | Path) -> Item:
    return find(game.campaign.stock, ref, "item in the stock", field)


def free_stock(game: Game) -> Counter[str]:
    """How many of each item no break has set aside."""
    breaks = (work for work in game.work.values() if isinstance(work, Break))
    set_aside = Counter(item for work in breaks for care in work.care for item in care.items)
    return Counter({item.id: item.count for item in game.campaign.stock}) - set_aside


def customisation_cost(game: Game, roll: Roll) -> int:
    return int(roll.success is not False or game.options.failed_customisation_costs)


def free_cores(game: Game) -> int:
    """The core resources that no booked work has set aside."""
    set_aside = 0
    for work in game.work.values():
        if isinstance(work, Break | WeaponWork):
            set_aside += sum(
                customisation_cost(game, job) for job in work.weapon_work if job.job == "customise"
            )
        elif isinstance(work, Leave):
            for upgrade in work.upgrades:
                weapon = with_id(game.party[upgrade.who].weapons, upgrade.weapon)
                set_aside += max(upgrade.to - weapon.accuracy, 0) if weapon else 0
    return max(game.campaign.cores - set_aside, 0)


def stock(game: Game, step: Stock) -> None:
    about_an_item = step.model_fields_set - {"cores", *Inputs.model_fields}
    if step.item is not None:
        _stock_item(game, step.item, step)
    elif about_an_item or "cores" not in step.model_fields_set:
        raise Refusal("Name an item, or give a number of core resources.", "item", "missing")
    if step.cores or step.item is None:
        before = game.campaign.cores
        if before + step.cores < 0:
            raise Refusal(f"The squad has only {before} to take away.", "cores")
        game.change(cores=before + step.cores)
        game.log("The stock changes.", moved("Core resources", before, before + step.cores))


def _stock_item(game: Game, ref: str, step: Stock) -> None:
    items = game.campaign.stock
    if step.remove:
        gone = item_called(game, ref, "item")
        game.change(stock=tuple(item for item in items if item is not gone))
        game.log(f"{gone.name} is struck off the stock.")
        return
    old = next(iter(matching(items, ref)), None)
    if old is None and len(items) >= MAX_ITEMS:
        raise Refusal(f"The stock holds at most {MAX_ITEMS:,} kinds of item.", "item")
    fields: dict[str, Json] = (
        dict(old) if old else {"id": game.new_id("t"), "name": ref, "type": ref, "count": 0}
    )
    if step.heals:
        fields |= {"repairs": None, "damage_type": None}
    elif step.repairs:
        fields["heals"] = None
    elif old is None and ref.casefold() == HOT_PATCH.casefold():
        fields["heals"] = 1
    elif old is None:
        raise Refusal(f"Say how many HITS {ref} heals, or how much DR it repairs.", "heals", "missing")
    fields |= step.model_dump(include={"name", "type", "heals", "repairs", "damage_type"}, exclude_none=True)
    if fields.get("repairs") and not fields.get("damage_type"):
        raise Refusal("Say which damage type it repairs.", "damage_type", "missing")
    if fields["count"] + step.count < 0:
        raise Refusal(f"The stock has only {fields['count']} to take away.", "count")
    item = game.read(Item, {**fields, "count": fields["count"] + step.count})
    if any(other.id != item.id and other.name.casefold() == item.name.casefold() for other in items):
        raise Refusal(f"The stock already has {item.name}.", "name")
    if old and old.effect != item.effect:
        game.warn(f"Every {item.name} in the stock will restore {item.effect}, in place of {old.effect}.")
    game.change(stock=replacing(items, item))
    game.log(
        "The stock changes.",
        moved(item.name, fields["count"], item.count),
        because(f"{item.name} restores {item.effect}."),
    )


def edit_project(game: Game, step: EditProject) -> None:
    projects = game.campaign.projects
    old = find(projects, step.project, "project", "project") if step.project else None
    if step.remove:
        if old is None:
            raise Refusal("Say which project to remove.", "project", "missing")
        game.change(projects=tuple(other for other in projects if other is not old))
        game.log(f"The project {old.name} is removed.")
        return
    given = step.model_dump(include=step.model_fields_set & Project.model_fields.keys())
    project = game.read(Project, {**(dict(old) if old else {"id": game.new_id("v")}), **given})
    if project.done > project.lockdowns:
        raise Refusal(f"It takes only {project.lockdowns} in all.", "done")
    game.change(projects=replacing(projects, project))
    game.log(f"Repair project: {project.name}.", because(progress(project)))


def progress(project: Project) -> str:
    where = ", at a facility" if project.facility else ""
    return "Finished" if project.finished else f"{project.done} of {project.lockdowns} Lockdowns{where}"


def work_on_projects(game: Game, lockdowns: int, *, facility: bool) -> None:
    for project in game.campaign.projects:
        if not project.finished and (facility or not project.facility):
            after = project.but(done=min(project.done + lockdowns, project.lockdowns))
            game.change(projects=replacing(game.campaign.projects, after))
            game.log(f"Repair project: {project.name}.", ("good", progress(after)))
