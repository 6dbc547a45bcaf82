"""What each command does. Each returns its exit status, or raises StorageError or a Refusal."""

import json
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from tracker.cli.console import DONE, FAILED, INTERRUPTED, OutputLost, complain, say
from tracker.cli.play import play
from tracker.engine.api.system import Systems
from tracker.engine.base.refusal import Refusal
from tracker.engine.base.values import Step
from tracker.engine.views.status import status
from tracker.session.catching_up import settled
from tracker.session.samples import sample_steps
from tracker.session.session import Session, dated
from tracker.storage.document import Document
from tracker.storage.error_log import log_exception
from tracker.storage.errors import StorageError, saving, shown
from tracker.storage.loading import load
from tracker.storage.outputs import check_output
from tracker.systems import OWN_RULEBOOK
from tracker.ui.libraries import missing_libraries


def new(arguments: Namespace, systems: Systems) -> int:
    if arguments.rulebook and arguments.sample:
        raise Refusal("A rulebook file has no sample. Leave out --sample.")
    system = systems[arguments.rules or OWN_RULEBOOK]
    steps = sample_steps(system) if arguments.sample else []
    if arguments.rulebook:
        steps = [rulebook_step(arguments.rulebook)]
    name = shown(arguments.file.stem).strip() or "Campaign"
    if arguments.name is not None:
        name, steps = arguments.name, [step for step in steps if step["do"] != "rename"]
    Session.create(arguments.file, system, name, steps).close()
    return DONE


def rulebook_step(path: Path) -> Step:
    """The step that makes that file a campaign's rulebook. Raises StorageError."""
    from tracker.storage.rulebooks import load_rulebook
    from tracker.systems.rulebook.format.loading import from_toml
    from tracker.systems.rulebook.format.writing import as_data

    return {"do": "rulebook", "rulebook": as_data(load_rulebook(from_toml, path))}


def _as_it_stands(path: Path, systems: Systems) -> Document:
    """The campaign under its own copy of the rules, with what is due settled. The file is not changed."""
    document = load(path, systems)
    outcome = settled(document.system, document.campaign)
    return document._replace(campaign=outcome.campaign, journal=[*document.journal, *dated(outcome.entries)])


def show_status(arguments: Namespace, systems: Systems) -> int:
    document = _as_it_stands(arguments.file, systems)
    if arguments.json:
        say(json.dumps(status(document.system, document.campaign)))
    else:
        from tracker.reports.text import status_text

        say(status_text(document.system, document.campaign).rstrip("\n"))
    return DONE


def print_pdf(arguments: Namespace, systems: Systems) -> int:
    document = _as_it_stands(arguments.file, systems)
    check_output(arguments.pdf, arguments.file, "the PDF")
    if complaint := missing_libraries(window=False):
        complain(complaint)
        return FAILED

    from tracker.ui.paper.command import write_pdf

    with saving(arguments.pdf):
        write_pdf(
            document.system,
            document.campaign,
            document.journal,
            arguments.pdf,
            layout=arguments.layout,
            for_players=arguments.for_players,
            paper=arguments.paper,
            who=arguments.who,
            since=arguments.since,
            until=arguments.until,
            night=arguments.night,
            fold_rests=arguments.fold_rests,
        )
    return DONE


def import_file(arguments: Namespace, systems: Systems) -> int:
    if arguments.table == "calendar":
        from tracker.cli.calendars import import_calendar

        return import_calendar(arguments, systems)

    from tracker.cli.tables import import_table

    return import_table(arguments, systems)


def check(arguments: Namespace, systems: Systems) -> int:
    from tracker.cli.rulebooks import check_rulebook

    return check_rulebook(arguments)


_COMMANDS: dict[str, Callable[[Namespace, Systems], int]] = {
    "new": new,
    "play": play,
    "status": show_status,
    "print": print_pdf,
    "import": import_file,
    "check": check,
}


def run_command(arguments: Namespace, systems: Systems) -> int:
    """Whatever goes wrong becomes one sentence on standard error."""
    try:
        return _COMMANDS[arguments.command](arguments, systems)
    except (StorageError, OutputLost) as error:
        complain(str(error))
    except Refusal as refusal:
        complain(f"{shown(arguments.file)}: {refusal.reason}")
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        report = log_exception(error)
        complain(
            f"{shown(arguments.file)}: Sawbones met a fault of its own ({report.summary}). {report.where}"
        )
    return FAILED
