"""The words of the command line. docs/reference/command-line.md describes them."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from tracker import __version__
from tracker.cli.console import FAILED, complain

_COMMANDS = {
    "new": "make a campaign; never overwrites",
    "play": "apply steps from standard input, one JSON object a line",
    "status": "show the party, its timers and what is waiting",
    "print": "write the party sheet, slips, medical records, rules, journal or recap as a PDF",
    "import": "add the rows of a table, or take a calendar",
    "check": "list all the faults of a rulebook file",
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        complain(f"{self.prog}: {message} (see {self.prog} --help).")
        self.exit(FAILED)


def parse(words: Sequence[str], system_ids: Sequence[str]) -> Namespace:
    """The arguments. `command` is None for the window, since any first word but a command's is a file."""
    if not words or words[0] not in _COMMANDS:
        return _window_parser().parse_args(words, Namespace(command=None))
    command = words[0]
    parser = _Parser(prog=f"sawbones {command}", description=_COMMANDS[command], allow_abbrev=False)
    parser.add_argument(
        "file", metavar="FILE", type=Path, help="the rulebook" if command == "check" else "the campaign"
    )
    option = parser.add_argument
    if command == "new":
        rules = parser.add_mutually_exclusive_group(required=True)
        rules.add_argument("--rules", choices=system_ids, help="the rule system")
        rules.add_argument(
            "--rulebook", metavar="TOML", type=Path, help="a rulebook file, which is copied in"
        )
        option("--sample", action="store_true", help="start from that system's sample campaign")
        option("--name", help="the campaign's name (default: the file's, or the sample's)")
    elif command == "status":
        option("--json", action="store_true", help="print one JSON object")
    elif command == "print":
        option("--pdf", required=True, metavar="OUT", type=Path, help="the file to write")
        option(
            "--layout",
            choices=("party", "slips", "record", "rules", "journal", "recap"),
            default="party",
            help="default: party",
        )
        option("--for-players", action="store_true", help="leave out secrets and GM notes")
        option("--paper", choices=("a4", "letter"), type=str.lower, help="default: your region's")
        option("--who", action="append", default=[], metavar="NAME", help="only this character; repeatable")
        option("--since", metavar="TIME", help='journal entries from this game time, such as "Day 2 05:00"')
        option("--until", metavar="TIME", help="journal entries up to this game time")
        option("--night", metavar="N", help='the journal or recap of one game night: its number, or "last"')
        option("--fold-rests", action="store_true", help="tell each rest in the journal as one entry")
    elif command == "import":
        option(
            "source",
            metavar="SOURCE",
            type=Path,
            help="a workbook, CSV, Markdown, a Foundry RollTable, a bestiary or a calendar",
        )
        option(
            "--table",
            help="what it holds: roster (default), injuries, foes, a squad's items, or calendar",
        )
        option("--sheet", metavar="NAME", help="a workbook's sheet, or its number (default: the best fit)")
        option(
            "--column",
            action="append",
            default=[],
            metavar="HEADING=COLUMN[:UNIT]",
            help='what a column is, such as "Nom=Name" or "F=Recovery:days"; "AC=" leaves one out; repeatable',
        )
        option("--name", help="the injury table that the rows go into, where there are several")
    return parser.parse_args(words[1:], Namespace(command=command))


def _window_parser() -> ArgumentParser:
    commands = "\n".join(f"  {command:8}{summary}" for command, summary in _COMMANDS.items())
    parser = _Parser(
        prog="sawbones",
        usage="%(prog)s [FILE]\n       %(prog)s COMMAND FILE [OPTIONS]",
        description="An injury and recovery tracker for tabletop game masters.",
        epilog=f"commands:\n{commands}\n\nEach command has its own --help.",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "file",
        metavar="FILE",
        nargs="?",
        type=Path,
        help="open the window on this campaign (default: the last)",
    )
    parser.add_argument("--version", action="version", version=f"Sawbones {__version__}")
    return parser
