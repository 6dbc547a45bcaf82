"""Turns the HTML, Markdown and Foundry VTT markup of a cell into plain text."""

import html
import re

_LONGEST_NAME = 60
_WORDS_IN_SHORT_NAME = 6
_END_OF_NAME = re.compile(r"(?<=\S)(?:[.:!] | [-–—] |[.:]?\n)\s*(?=\S)")

_BREAK = re.compile(r"<br ?/?>|</(?:p|li|div|tr|section|h[1-6])>", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:p|b|i|u|s|a|em|strong|span|div|ul|ol|li|h[1-6]|hr|img|section|blockquote|sup|sub|code|mark"
    r"|font|table|thead|tbody|tr|td|th)\b[^<>]*+>",
    re.IGNORECASE,
)
_BOLD_START = re.compile(
    r"^(?:<p>)?\s*(?:<(?:b|strong)>|\*\*\*?|__)([^<*_]{1,60}?[\w)])[.:]?(?:</(?:b|strong)>|\*\*\*?|__)"
    r"(?:[.:]| [-–—](?= ))?\s+(?=\S)"
)
_CONTAINER = re.compile(r"<(/?)(?:section|div|span)\b([^<>]*+)>", re.IGNORECASE)
_SECRET_CLASS = re.compile(r"""class=["']?(?:[\w-]+ )*secret(?![\w-])""", re.IGNORECASE)

_MARKDOWN_SIGNS = frozenset("\\*_`[<&")
_EMPHASIS = re.compile(r"(?<![\w\\*])(\*{1,3}|_{1,3}|`)(?=\S)([^*_`]{1,1000}?)(?<=\S)\1(?![\w*])")
_LINK = re.compile(r"\[\[(?:[^][|]{1,200}\|)?([^][|]{1,200})\]\]|\[([^][]{1,200})\]\([^()]{0,500}\)")

_LABEL = r"(?:\{(?P<label>[^{}]{0,200})\})?"
_COMMAND = re.compile(
    r"\[\[(?:/(?P<command>\w{1,20}) ?)?(?P<arguments>(?:[^][#]|\[\w{1,20}\]){0,200})(?:#[^][]{0,100})?\]\]"
    + _LABEL
)
_REFERENCE = re.compile(
    r"(?:@|&amp;|&)(?P<kind>\w{1,20})\[(?P<target>(?:[^][]|\[[\w,]{1,40}\]){0,200})\]" + _LABEL
)
_TESTS = {
    "save": "save",
    "concentration": "concentration save",
    "check": "check",
    "skill": "check",
    "tool": "check",
}


def name_and_effect(text: str) -> tuple[str, str]:
    """Split a cell that holds both, such as `Limp. Your speed is halved.`

    A long sentence that starts with no name is the effect, and its first words become the name.
    """
    found = _END_OF_NAME.search(text, 3, _LONGEST_NAME + 4)
    if found and (" " in text[found.end() :] or ("\n" in found[0] and text.endswith("."))):
        return text[: found.start()], text[found.end() :]
    if len(text) > _LONGEST_NAME:
        words = text[:_LONGEST_NAME].split()[:_WORDS_IN_SHORT_NAME]
        return " ".join(words).rstrip(",;:.") + "…", text
    return text.removesuffix("."), ""


def from_markdown(cell: str, *, may_start_with_name: bool) -> str:
    """Plain text. If the cell may start with a name, bold words there get a line of their own."""
    if _MARKDOWN_SIGNS.isdisjoint(cell):
        return cell.strip()
    text = _from_html(cell.strip(), may_start_with_name=may_start_with_name).replace("\\|", "|")
    text = _LINK.sub(lambda link: link[1] or link[2], text)
    return re.sub(r"\\([^\w\s]|_)", r"\1", _EMPHASIS.sub(r"\2", text))


def from_foundry(markup: str, *, may_start_with_name: bool = False) -> str:
    """Plain text, with rolls and links worded as a reader sees them."""
    worded = _REFERENCE.sub(_reference_in_words, _COMMAND.sub(_command_in_words, markup))
    return _from_html(worded, may_start_with_name=may_start_with_name)


def split_secrets(markup: str) -> tuple[str, str]:
    """Separate the HTML that players may read from that in `secret` sections, closed or not."""
    public, secret = list[str](), list[str]()
    depth = start = 0
    for tag in _CONTAINER.finditer(markup):
        if depth:
            depth += -1 if tag[1] else 1
            if not depth:
                secret.append(markup[start : tag.start()])
                start = tag.end()
        elif _SECRET_CLASS.search(tag[2]):
            public.append(markup[start : tag.start()])
            depth, start = 1, tag.end()
    (secret if depth else public).append(markup[start:])
    return " ".join(public), "\n".join(secret)


def _from_html(markup: str, *, may_start_with_name: bool) -> str:
    if may_start_with_name:
        markup = _BOLD_START.sub("\\1\n", markup)
    text = html.unescape(_TAG.sub("", _BREAK.sub("\n", markup.replace("</td>", " "))))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


def _command_in_words(found: re.Match[str]) -> str:
    """`[[/save ability=con dc=15]]` reads `DC 15 Con save`, and `[[/r 1d4]]` reads `1d4`."""
    command, arguments = (found["command"] or "").lower(), found["arguments"].strip()
    if command in _TESTS:
        return found["label"] or _test_in_words(arguments.split(), _TESTS[command])
    if command in ("damage", "heal", "healing"):
        return found["label"] or " ".join(_values(arguments.split()))
    if command in ("item", "attack"):
        return found["label"] or arguments
    return re.sub(r"\[(\w+)\]", r" \1", arguments)


def _reference_in_words(found: re.Match[str]) -> str:
    """A link reads as its label, or else as the name of what it points to."""
    kind, target = found["kind"].lower(), found["target"]
    if found["label"]:
        return found["label"]
    if kind == "check":
        return _test_in_words(target.replace(":", "=").split("|"), "check")
    if kind == "damage":
        return re.sub(r"\[([\w,]+)\]", r" \1", target)
    return " ".join(_values(target.rpartition(".")[2].split()))


def _test_in_words(arguments: list[str], noun: str) -> str:
    values = _values(arguments)
    difficulty = [f"DC {value}" for value in values if value.isdecimal()]
    names = [value.capitalize() for value in values if not value.isdecimal()]
    return " ".join((*difficulty, *names, noun))


def _values(arguments: list[str]) -> list[str]:
    """The values of arguments such as `dc=15` or `15`, without those that only say how to display them."""
    pairs = (argument.rpartition("=") for argument in arguments)
    display = ("format", "average", "apply", "long", "short", "extended", "traits", "options")
    return [value for key, _, value in pairs if (key or value) not in display]
