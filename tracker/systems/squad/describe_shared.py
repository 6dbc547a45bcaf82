"""Describes the squad's stock, projects and outside specialists, and lists their facts for `status`."""

from tracker.engine.base.values import Json
from tracker.engine.base.wording import counted
from tracker.engine.model.display import Card, Offer, Section, Ticks
from tracker.systems.squad.model import Item, Project, Specialist, WorkingCampaign
from tracker.systems.squad.rules.repair_projects import progress
from tracker.systems.squad.rules.specialists import roles
from tracker.systems.squad.rules.stock import free_cores, free_stock


def _set_aside(count: int, free: int) -> str:
    return f"{count - free} set aside for work that is booked." if free < count else ""


def _item_card(item: Item, free: int) -> Card:
    kind = "" if item.type == item.name else f" · type {item.type}"
    reserve = f" · {item.reserve} in reserve" if item.reserve else ""
    return Card(
        item.id,
        f"{item.count} × {item.name}",
        f"{item.effect}{kind}{reserve}",
        tone="plain" if item.count else "muted",
        note=_set_aside(item.count, free),
        offer=Offer("Edit", {"do": "stock", "item": item.name}),
    )


def _project_card(project: Project) -> Card:
    return Card(
        project.id,
        project.name,
        progress(project),
        tone="good" if project.finished else "plain",
        offer=Offer("Edit", {"do": "project", "project": project.id}),
        ticks=Ticks("Lockdowns", min(project.done, project.lockdowns), project.lockdowns),
    )


def _specialist_card(specialist: Specialist) -> Card:
    offer = Offer("Edit", {"do": "specialist", "specialist": specialist.id})
    return Card(specialist.id, specialist.name, " · ".join(roles(specialist)), offer=offer)


def describe_shared(state: WorkingCampaign) -> tuple[Section, ...]:
    squad, free = state.campaign, free_stock(state)
    cores = Card(
        "cores",
        counted(squad.cores, "core resource"),
        f"{state.options.upgrade_cores} for each 1% of an upgrade",
        note=_set_aside(squad.cores, free_cores(state)),
        offer=Offer("Edit", {"do": "stock", "_cores": True}),
    )
    specialists = tuple(map(_specialist_card, squad.outsiders))
    items = tuple(_item_card(item, free[item.id]) for item in squad.stock)
    projects = tuple(map(_project_card, squad.projects))
    return (
        Section("Stock", (*items, cores), (Offer("Add an item", {"do": "stock"}),)),
        Section("Repair projects", projects, (Offer("Add a project", {"do": "project"}),)),
        Section("Outside Medics and Engineers", specialists, (Offer("Add one", {"do": "specialist"}),)),
    )


def shared_facts(state: WorkingCampaign) -> dict[str, Json]:
    squad = state.campaign
    return {
        "stock": {item.name: item.count for item in squad.stock},
        "reserves": {item.name: item.reserve for item in squad.stock if item.reserve},
        "cores": squad.cores,
        "projects": [
            {**project.model_dump(exclude={"worked_until"}), "finished": project.finished}
            for project in squad.projects
        ],
    }
