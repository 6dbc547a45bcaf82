"""`sawbones import FILE CALENDAR.json --table calendar`."""

from argparse import Namespace
from contextlib import closing

from tracker.cli.console import DONE, say
from tracker.cli.play import confirm_saved, mention_conflict_copies
from tracker.engine.api.system import Systems
from tracker.engine.base.refusal import Refusal
from tracker.session.session import Session
from tracker.storage.calendars.files import read_calendar
from tracker.storage.errors import StorageError


def import_calendar(arguments: Namespace, systems: Systems) -> int:
    planned = read_calendar(arguments.source)
    with closing(Session.open(arguments.file, systems, attended=False)) as session:
        confirm_saved(session)
        mention_conflict_copies(session, systems)
        try:
            campaign = session.commit([planned.step], "Import a calendar").campaign
        except Refusal as refusal:
            raise StorageError(arguments.source, f"was not imported. {refusal.reason}") from None
        confirm_saved(session)
    today = f"{campaign.calendar.weekday(campaign.now)} {campaign.calendar.day(campaign.now)}".strip()
    say("\n".join((f"Imported a calendar from {planned.source}. Today is {today}.", *planned.notes)))
    return DONE
