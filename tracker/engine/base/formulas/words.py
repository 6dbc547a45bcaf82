"""A formula as a person reads it, with or without the values that went into it."""

from tracker.engine.base.formulas.arithmetic import Working
from tracker.engine.base.formulas.tree import (
    COMPARISONS,
    LEVELS,
    Call,
    Chain,
    Constant,
    Count,
    Exact,
    FormulaError,
    Name,
    Node,
    Roll,
)
from tracker.engine.base.wording import listed

_SIGNS = {"-": "−", "*": "×", "/": "÷", "!=": "≠", "<=": "≤", ">=": "≥"}
_STRENGTHS = {sign: level for level, signs in enumerate(LEVELS) for sign in signs}
_PHRASE, _TEST, _ATOM = -1, LEVELS.index(COMPARISONS), len(LEVELS)


def figure(value: Exact) -> str:
    """`7`, `−2.5`, and `3.33…` where two decimals do not hold it all."""
    whole, hundredths = divmod(abs(int(value * 100)), 100)
    exact = (value * 100).denominator == 1
    digits = f"{whole}.{hundredths:02}"
    return ("−" if value < 0 else "") + (digits.rstrip("0").rstrip(".") if exact else f"{digits}…")


class Wording:
    """With a `working`, each name and roll has its value beside it, and an `if` is only the branch taken."""

    def __init__(self, working: Working | None = None) -> None:
        self._working = working

    def of(self, node: Node, within: int = _PHRASE) -> str:
        """The node in words, in brackets if it binds more loosely than the level `within`."""
        text, strength = self._words(node)
        return f"({text})" if strength < within else text

    def tight(self, node: Node) -> str:
        return self.of(node, _ATOM)

    def _known(self, node: Node) -> Exact | None:
        """The node's value. None if there are no values, or it was not needed and cannot be worked out."""
        if self._working is None or (isinstance(node, Roll) and node.place not in self._working.rolled):
            return None
        try:
            return self._working.value(node)
        except FormulaError:
            return None

    def _words(self, node: Node) -> tuple[str, int]:
        match node:
            case Constant():
                return node.text, _ATOM
            case Name():
                return self._beside(node.label, node, "{} {}"), _ATOM
            case Count(any=True):
                return f"has {node.label}", _ATOM
            case Count():
                return self._beside(f"number of {node.label}", node, "{} {}"), _ATOM
            case Roll():
                dice = f"{self._die(node.number)}d{self._die(node.sides)}"
                return self._beside(dice, node, "{} ({})"), _ATOM
            case Chain():
                level = _STRENGTHS[node.rest[0][0]]
                rest = (
                    f" {_SIGNS.get(sign, sign)} {self.of(operand, level + 1)}" for sign, operand in node.rest
                )
                return self.of(node.first, level + 1) + "".join(rest), level
            case Call():
                return self._call(node)

    def _beside(self, words: str, node: Node, pattern: str) -> str:
        value = self._known(node)
        return words if value is None else pattern.format(words, figure(value))

    def _die(self, part: Node) -> str:
        if isinstance(part, Constant):
            return part.text
        value = self._known(part)
        return f"({self.of(part)})" if value is None else figure(max(value // 1, 0))

    def _call(self, call: Call) -> tuple[str, int]:
        first, *others = call.arguments
        match call.function:
            case "-":
                return f"−{self.tight(first)}", _ATOM
            case "not" if isinstance(first, Count) and first.any:
                return f"has no {first.label}", _ATOM
            case "not":
                return f"not {self.tight(first)}", _TEST
            case "up" | "down":
                return f"{self.of(first, 0)}, rounded {call.function}", _PHRASE
            case "if" if (test := self._known(first)) is not None:
                return self._words(others[0 if test else 1])
            case "if":
                chosen, otherwise = self.of(others[0], 0), self.of(others[1])
                return f"{chosen} if {self.of(first, 0)}, otherwise {otherwise}", _PHRASE
        lowest = call.function == "min"
        if len(others) == 1 and isinstance(first, Constant) != isinstance(others[0], Constant):
            bound, free = (first, others[0]) if isinstance(first, Constant) else (others[0], first)
            return f"{self.of(free, 0)}, at {'most' if lowest else 'least'} {self.of(bound)}", _PHRASE
        which = ("low" if lowest else "high") + ("er" if len(others) == 1 else "est")
        return (
            f"the {which} of {listed((self.of(argument, _TEST) for argument in call.arguments), most=100)}",
            _PHRASE,
        )
