"""The `sawbones` command: finds the rule systems and hands them to a command or to the window."""

import os
import sys
from collections.abc import Sequence
from types import ModuleType

from tracker.cli.arguments import parse
from tracker.cli.console import prepare_output
from tracker.systems import Installed


def _turn_off_pydantic_plugins() -> None:
    """Looking for them reads every installed package's metadata, and one that was found might use the network."""
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
    # Even then its loader imports `importlib.metadata`, `email` and `socket`, so an empty one takes its place.
    loader = ModuleType("pydantic.plugin._loader")
    vars(loader)["get_plugins"] = tuple
    sys.modules.setdefault(loader.__name__, loader)


def main(words: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    _turn_off_pydantic_plugins()
    prepare_output()
    systems = Installed()
    arguments = parse(sys.argv[1:] if words is None else words, list(systems))
    if arguments.command is None:
        from tracker.ui.app import run

        return run(systems, arguments.file)

    from tracker.cli.commands import run_command

    return run_command(arguments, systems)
