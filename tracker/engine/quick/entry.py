"""Understanding `tam 5`, `tam +3`, `mara treats tam 4 3`, `rest all`, `+3d`.

It knows an action by its title and verbs, and fills the action's own form from the words that are left, so a
new system needs nothing more.
"""

from collections.abc import Sequence
from copy import deepcopy
from difflib import get_close_matches

from tracker.engine.action import AnyAction
from tracker.engine.forms.blocks import Choice, Typed
from tracker.engine.forms.form import Form
from tracker.engine.forms.paths import put_at
from tracker.engine.game import AnyGame, Game
from tracker.engine.quick.filling import fill_next
from tracker.engine.quick.matching import FILLERS, NUMBER, Phrase, leading
from tracker.engine.quick.rolling import take_roll
from tracker.engine.refusal import Refusal
from tracker.engine.values import Path, Step
from tracker.engine.wording import listed, quoted

_EVERYONE = ("all", "everyone", "party")
_MOST_WORDS = 200


def understand(game: AnyGame, text: str, selected: Sequence[str] = ()) -> Step:
    """The step that the text means, perhaps with inputs still missing. Refuses with what it expected."""
    words = text.split()
    if len(words) > _MOST_WORDS:
        raise Refusal(f"Quick entry takes at most {_MOST_WORDS} words.")
    if words and words[0].startswith("+"):
        return _skip(words)
    verbs = _verbs(game)
    starts_with_verb = leading(words, verbs, whole=True) and not leading(words, _people(game), whole=True)
    before = [] if starts_with_verb else _take_people(game, words)
    if before and words and words[0].startswith("+") and NUMBER.fullmatch(words[0]):
        return _healing(game, before, words)
    action = _take_action(game, words, before, selected)
    after = _take_people(game, words, whole=bool(before)) if action.scope != "campaign" else []
    if words and not (before or after) and action.scope != "campaign":
        _refuse_a_misspelt_name(game, words[0])
    step: Step = {"do": action.id}
    who = after or before or ([] if action.scope in ("party", "campaign") else list(selected))
    if len(who) > 1 and action.scope == "character":
        if after or before:
            raise Refusal(f"{action.title} is for one character at a time.")
        who = who[:1]
    if who:
        step["who"] = who if len(who) > 1 or action.scope == "party" else who[0]
    filled: set[Path] = {("who",)}
    if before and after:
        _set_actor(game, action, step, before[0], filled)
    if action is game.system.actions[0] and words and NUMBER.fullmatch(words[0]):
        if words[0].startswith("+"):
            raise Refusal(
                f"{quoted(words[0])} could mean healing. Leave out the +, or the word {action.title}."
            )
        words[0] = words[0].lstrip("−-")  # harm is often written as a loss
    return _filled(game, action, step, words, filled)


def _skip(words: list[str]) -> Step:
    """`+3d`, or `+3d rest`."""
    rests = len(words) > 1 and "resting".startswith(words[-1].casefold()) and len(words[-1]) >= len("rest")
    by = " ".join(words[: len(words) - rests])[1:].strip()
    if NUMBER.fullmatch(by):
        raise Refusal(f"Add a unit to skip time, as in +{by}d, or put a name first to heal.", cause="missing")
    return {"do": "advance", "by": by or None, **({"rest": True} if rests else {})}


def _healing(game: AnyGame, who: list[str], words: list[str]) -> Step:
    """`tam +3` is the system's `heal`. The number is its `amount`, or else what its dice showed."""
    action = next((one for one in game.system.actions if one.id == "heal"), None)
    step: Step = {"do": "heal", "who": who if len(who) > 1 else who[0]}
    if action and len(who) > 1 and action.scope == "character":
        raise Refusal(f"{action.title} is for one character at a time.")
    boxes = [one for one in (_form(game, action, step).fields if action else ()) if isinstance(one, Typed)]
    box = next((one for one in boxes if one.path == ("amount",) or (one.kind == "number" and one.dice)), None)
    if action is None or box is None:
        raise Refusal(
            f"{game.system.title} has no healing by a number. Name an action, or leave out the + to harm."
        )
    put_at(step, box.path, box.read(words.pop(0)))
    return _filled(game, action, step, words, {("who",), box.path})


def _filled(game: AnyGame, action: AnyAction, step: Step, words: list[str], filled: set[Path]) -> Step:
    if words and action.id == game.system.injuring_action:
        take_roll(game, _form(game, action, step), step, words, filled)
    while words:
        fill_next(_form(game, action, step), step, words, filled)
    return step


def with_results_open(game: AnyGame, step: Step) -> Step:
    """The step as it is applied without a dialog. A result of which nothing was typed is asked for, not assumed."""
    step = deepcopy(step)
    typed = "result" in step
    for field in _form(game, game.system.action(step["do"]), step).fields:
        may_wait = isinstance(field, Choice) and any(option.value is None for option in field.options)
        if field.path[0] == "result" and may_wait and not typed:
            put_at(step, field.path, None)
    return step


def completions(game: AnyGame, text: str) -> list[str]:
    """The names and verbs that the last word may be the start of."""
    start = text.rpartition(" ")[2].casefold()
    names = [game.person(phrase.means).name for phrase in _people(game)]
    later_words = (word for name in names for word in name.split()[1:])
    known = (*names, *later_words, *(phrase.text for phrase in _verbs(game)))
    return list(
        dict.fromkeys(
            one for one in known if start and one.casefold().startswith(start) and one.casefold() != start
        )
    )


def _people(game: AnyGame) -> list[Phrase]:
    return [Phrase(one.name.casefold(), one.id) for one in (*game.party.values(), *game.campaign.outsiders)]


def _short_names(game: AnyGame) -> list[Phrase]:
    """`hale` for Sgt Hale, unless the word is needed for something else."""
    taken = {*FILLERS, *(verb.text for verb in _verbs(game))}
    words = (Phrase(word, person.means) for person in _people(game) for word in person.text.split())
    return [word for word in words if word.text not in taken and not word.text[0].isdigit()]


def _refuse_a_misspelt_name(game: AnyGame, word: str) -> None:
    """It would be taken for a value, and the action would go to whoever is selected."""
    people = dict(_short_names(game))
    if close := get_close_matches(word.casefold(), people, n=1, cutoff=0.85):
        meant = game.person(people[close[0]]).name
        raise Refusal(f"Nobody is called {quoted(word)}. Did you mean {meant}?")


def _verbs(game: AnyGame) -> list[Phrase]:
    return [
        Phrase(verb.casefold(), action.id)
        for action in game.system.actions
        for verb in (action.title, action.id.replace("_", " "), *action.verbs)
    ]


def _take_people(game: AnyGame, words: list[str], *, whole: bool = False) -> list[str]:
    people: list[str] = []
    while words:
        if words[0].casefold() in _EVERYONE and not leading(words, _people(game), whole=True):
            del words[0]
            return [sheet.id for sheet in game.present()]
        joined = bool(people) and words[0].casefold() == "and"
        # After the first name, a short word is likelier a verb or a value than the start of another name.
        exact = (bool(people) and not joined) or (whole and len(words[0]) < 3)
        found = leading(words[joined:], _people(game), whole=exact)
        if not (found := found or leading(words[joined:], _short_names(game), whole=True)):
            break
        if len(found[0]) > 1:
            names = listed((game.person(one).name for one in found[0]), "or", most=5)
            raise Refusal(f"{quoted(words[joined])} could be {names}.")
        people += found[0]
        del words[: joined + found[1]]
    return people


def _take_action(game: AnyGame, words: list[str], named: list[str], selected: Sequence[str]) -> AnyAction:
    if words and NUMBER.fullmatch(words[0]) and (named or selected):
        return game.system.actions[0]
    if found := leading(words, _verbs(game)):
        actions = [game.system.action(one) for one in found[0]]
        if len(actions) > 1 and not leading(words, _verbs(game), whole=True):
            raise Refusal(
                f"{quoted(words[0])} could be {listed((one.title for one in actions), 'or', most=5)}."
            )
        del words[: found[1]]
        return actions[0]
    examples = listed((action.title for action in game.system.actions[:3]), "or")
    expected = (
        f"a number or an action such as {examples}"
        if named
        else f"a name, +3d or an action such as {examples}"
    )
    raise Refusal(
        f"Expected {expected}{f', not {quoted(words[0])}' if words else ''}.",
        cause="nonsense" if words else "missing",
    )


def _form(game: AnyGame, action: AnyAction, step: Step) -> Form:
    action.form(form := Form(step), Game(game.system, game.campaign))
    return form


def _set_actor(game: AnyGame, action: AnyAction, step: Step, person: str, filled: set[Path]) -> None:
    for field in _form(game, action, step).fields:
        if (
            isinstance(field, Choice)
            and field.path not in filled
            and person in (one.value for one in field.options)
        ):
            put_at(step, field.path, person)
            filled.add(field.path)
            return
    raise Refusal(f"{action.title} is not something that {game.person(person).name} does for another.")
