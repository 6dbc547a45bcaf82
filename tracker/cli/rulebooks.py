"""`sawbones check RULEBOOK.toml`."""

from argparse import Namespace

from tracker.cli.console import DONE, REFUSED, say
from tracker.engine.base.wording import counted
from tracker.engine.forms.paths import value_at
from tracker.storage.errors import shown
from tracker.storage.rulebooks import load_rulebook
from tracker.systems.rulebook.editor.rough_shape import roughly_surveyed
from tracker.systems.rulebook.editor.text_places import line_of
from tracker.systems.rulebook.format import loading

_MOST_FAULTS = 1_000


def check_rulebook(arguments: Namespace) -> int:
    """Print each fault with its line, in the order of the file."""
    name, faults = shown(arguments.file), _faults_in(load_rulebook(str, arguments.file))
    for line, reason in sorted(faults, key=lambda fault: fault[0]):
        say(f"{name}:{line}: {reason}" if line else f"{name}: {reason}")
    if len(faults) >= _MOST_FAULTS:
        say(f"{name}: checking stopped after {_MOST_FAULTS:,} faults.")
    else:
        say(f"{name}: {counted(len(faults), 'fault') if faults else 'no faults'}.")
    return REFUSED if faults else DONE


def _faults_in(text: str) -> list[tuple[int, str]]:
    data = {}
    try:
        data = loading.toml_data(text)
        if not (faults := roughly_surveyed(data, _MOST_FAULTS)[1]):
            loading.from_data(data)  # it also holds the whole to its size
    except loading.BadRulebook as refusal:
        faults = list(refusal.faults)
    return [(line_of(text, fault, value_at(data, fault.path)), loading.with_place(fault)) for fault in faults]
