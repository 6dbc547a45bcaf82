"""Why a formula came to its result, as a GM would say it: only the parts that counted, and a sum term by term."""

import math
from collections.abc import Iterator

from tracker.engine.base.formulas.arithmetic import Working
from tracker.engine.base.formulas.tree import (
    COMPARISONS,
    Call,
    Chain,
    Constant,
    Count,
    Exact,
    Name,
    Node,
    Roll,
    is_test,
)
from tracker.engine.base.formulas.words import Wording, figure
from tracker.engine.base.wording import amount_of

_SHARES = {2: "half", 3: "a third", 4: "a quarter"}


def explanation(tree: Node, working: Working, unit: str = "") -> str:
    """`12 Hit Points: 6 rolled, +6 for Con`. Empty if the result speaks for itself."""
    value = working.value(tree)
    if is_test(tree):
        return "; ".join(dict.fromkeys(_contests(tree, working)))
    whole, node = math.floor(value), _what_counted(tree, working)
    total = amount_of(whole, unit) if unit else figure(whole)
    if isinstance(node, Roll):
        return f"{total} rolled on {working.dice(node)}"
    reasons = _reasons(node, working)
    if isinstance(node, Constant | Name | Count) or reasons == figure(whole):
        return ""
    return f"{total}: {reasons}{'' if value == whole else ', rounded down'}"


def _contests(test: Node, working: Working) -> Iterator[str]:
    """The comparisons of one number with another. Those with a constant are the rule's small print."""
    if isinstance(test, Chain) and test.rest[0][0] in COMPARISONS:
        sides = test.first, test.rest[0][1]
        if not any(isinstance(side, Constant) for side in sides):
            yield " against ".join(map(Wording(working).of, sides))
    else:
        for part in _parts(test):
            yield from _contests(part, working) if is_test(part) else ()


def _parts(node: Node) -> tuple[Node, ...]:
    if isinstance(node, Chain):
        return (node.first, *(operand for _, operand in node.rest))
    return node.arguments if isinstance(node, Call) else ()


def _what_counted(node: Node, working: Working) -> Node:
    """The node without branches not taken, limits not reached, and steps that changed nothing."""
    if isinstance(node, Chain) and not is_test(node):
        return _shortened(node, working)
    if not isinstance(node, Call) or is_test(node):
        return node
    if node.function == "if":
        return _what_counted(node.arguments[1 if working.value(node.arguments[0]) else 2], working)
    arguments = tuple(_what_counted(argument, working) for argument in node.arguments)
    if node.function in ("min", "max"):  # what is limited comes first, and then its limit
        arguments = tuple(sorted(arguments, key=lambda argument: isinstance(argument, Constant)))
    if node.function != "-" and working.value(arguments[0]) == working.value(node):
        return arguments[0]
    return Call(node.function, arguments)


def _shortened(chain: Chain, working: Working) -> Node:
    keeps, neutral = ("+", 0) if chain.rest[0][0] in "+-" else ("*", 1)
    steps = [
        (sign, _what_counted(operand, working))
        for sign, operand in ((keeps, chain.first), *chain.rest)
        if working.value(operand) != neutral or (isinstance(operand, Roll) and working.value(operand))
    ]
    if not steps or steps[0][0] != keeps:
        steps.insert(0, (keeps, Constant(neutral, str(neutral))))
    return Chain(steps[0][1], tuple(steps[1:])) if steps[1:] else steps[0][1]


def _reasons(node: Node, working: Working) -> str:
    match node:
        case Roll():
            return f"{working.value(node)} rolled"
        case Chain(first=first, rest=rest) if rest[0][0] in "+-":
            terms = (_term(sign, operand, working) for sign, operand in rest)
            return ", ".join((_reasons(first, working), *terms))
        case Chain(first=Name() | Roll() as whole, rest=(("/", Constant(value=int(parts))),)) if (
            parts in _SHARES
        ):
            return f"{_SHARES[parts]} of {_reasons(whole, working)}"
        case Call(function="min" | "max", arguments=(free, limit)):
            if all(isinstance(side, Name | Roll) for side in (free, limit)):
                than = "more" if node.function == "max" else "less"
                return f"{_reasons(limit, working)}, which is {than} than {_reasons(free, working)}"
            way = "least" if node.function == "max" else "most"
            return f"{_reasons(free, working)}, but at {way} {_reasons(limit, working)}"
        case Call(function="up" | "down", arguments=(exact,)):
            return f"{_reasons(exact, working)}, rounded {node.function}"
    return Wording(working).of(node)


def _term(sign: str, node: Node, working: Working) -> str:
    """`+6 for Con`. Of several names in one term, the last is its cause, as in `dice spent × Con`."""
    value: Exact = working.value(node) * (-1 if sign == "-" else 1)
    amount = f"+{figure(value)}" if value >= 0 else figure(value)
    causes = list(_causes(node))
    if any(isinstance(cause, Roll) for cause in causes):
        return f"{amount} rolled"
    labels = [cause.label for cause in causes if not isinstance(cause, Roll)]
    return f"{amount} for {labels[-1]}" if labels else amount


def _causes(node: Node) -> Iterator[Name | Count | Roll]:
    if isinstance(node, Name | Count | Roll):
        yield node
    for part in _parts(node):
        yield from _causes(part)
