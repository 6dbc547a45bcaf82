"""Makes up house rules for any system, from the declarations of its options."""

from tracker.engine.base.durations import format_duration
from tracker.engine.simulation.play import StepRefused, apply
from tracker.engine.views.rule_differences import house_rules


def _another(rule, book, random):
    match rule.kind:
        case "flag":
            return not book
        case "number":
            return book + random.choice((-2, -1, 1, 2))
        case "duration":
            return format_duration(random.choice((book // 2, book * 3 // 2, book * 2)))
        case "dice":
            return random.choice(("1d4", "2d6", "1d6 + 2", "1d8 × 5"))
        case "formula":
            return random.choice((1, 3, f"({book}) + 1", f"({book}) / 2"))
        case "choice":
            return random.choice(rule.choices)[0]
    return rule.typed(book)


def house_ruling(system, campaign, random):
    """A step that changes about half of the options, less those that would be impossible."""
    changes = {"round_seconds": random.choice((6, 6, 10))}
    for key, rule in house_rules(campaign.options).items():
        if random.random() < 0.5:
            changes.setdefault(key, _another(rule, getattr(campaign.options, key), random))
    while True:
        try:
            apply(system, campaign, [step := {"do": "option", **changes}])
        except StepRefused as refusal:
            at_fault = (
                refusal.field[0] if refusal.field and refusal.field[0] in changes else list(changes)[-1]
            )
            del changes[at_fault]
        else:
            return step
