"""The `sawbones` command: finds the rule systems and hands them to a command or to the window."""

import os
import sys
from collections.abc import Sequence

from tracker.cli.arguments import parse
from tracker.cli.console import prepare_output
from tracker.systems import Installed


def main(words: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    # Looking for plugins reads every installed package's metadata, and one that it found might use the network.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
    prepare_output()
    systems = Installed()
    arguments = parse(sys.argv[1:] if words is None else words, list(systems))
    if arguments.command is None:
        from tracker.ui.app import run

        return run(systems, arguments.file)

    from tracker.cli.commands import run_command

    return run_command(arguments, systems)
