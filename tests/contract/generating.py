"""Makes up rulebooks that pass the checker but that nobody would write: any effect, anywhere that it is allowed."""

from contextlib import suppress
from random import Random

from tracker.engine.forms.paths import put_at
from tracker.systems.rulebook.format.loading import BadRulebook, from_data
from tracker.systems.rulebook.format.writing import as_data

POOLS = ("hp", "strain", "limb", "arm", "pool", "mana", "kits")
INJURIES = ("cut", "cut.deep", "cut.shut", "ill", "ill.late", "scar")
TERMS = (
    *("1", "2", "5", "-2", "0", "luck", "hp", "max_hp / 3", "strain", "count(cut)", "6 / luck", "size"),
    *("1d6", "(luck)d4", "amount", "excess", "last.excess", "pool", "injury.depth", "healer.luck", "roll"),
    *("kits", "if(since(harm) <= 2 hours, 2, 1)", "force"),
)
TESTS = (
    "hp < 5",
    "has(ill)",
    "not has(cut.deep)",
    "strain >= 2",
    "resting",
    "1d6 > 3",
    "size.big",
    "lost > 1",
    "since(tend) > 1 day",
)
TIMES = ("1 day", "6 hours", "1d4 days", "2 + luck days", "2 scenes", "1 week")
PLACES = (
    *(("actions", action, "then") for action in ("hit", "tend", "nap", "check")),
    *(
        ("actions", action, "outcomes", one, "then")
        for action in ("tend", "check")
        for one in ("good", "bad")
    ),
    *(
        ("injuries", kind, "stages", stage, *part)
        for kind, stage in (("cut", "deep"), ("cut", "shut"), ("ill", "early"), ("ill", "late"))
        for part in (("start",), ("after", "then"))
    ),
    ("injuries", "ill", "stages", "late", "every", "then"),
    ("injuries", "cut", "every", "then"),
    ("injuries", "scar", "after", "then"),
    ("pools", "hp", "every", 0, "then"),
    ("pools", "limb", "every", 0, "then"),
    ("actions", "tend", "start"),
    ("actions", "tend", "stopped"),
    ("injuries", "cut", "healed"),
    ("injuries", "cut", "full"),
    *(("triggers", place, "then") for place in range(3)),
    *(("tables", "fates", "rows", place, "then") for place in range(2)),
    ("beats", "scene", "then"),
)


def _frame(random):
    def timer():
        return {"time": random.choice(TIMES), "then": []}

    def tested_timer():
        return timer() | {
            "if": random.choice(["hp < 7", "not has(ill)", "resting"]),
            "says": "{patient} stirs.",
        }

    good = random.choice(
        [{"from": 4}, {"from": "3 + luck"}, {"if": "roll <= 2 + luck", "says": "{roll} will do."}]
    )
    outcomes = {"good": good, "bad": {"to": 3} if good == {"from": 4} else {}}
    limits = ({"times": 2, "per": "injury"}, {"times": 1, "per": ["healer", "harm"]})
    limit = random.choice([{"once_in": "1 day"}, *limits, {"within": "2 days"}])
    return {
        "format": 2,
        "title": "Generated",
        "beats": {"scene": {}},
        "numbers": {
            "luck": {"default": 1, "max": 6},
            "size": {"kind": "choice", "choices": {"wee": {}, "big": {}}},
        },
        "pools": {
            "hp": {
                "max": "8 + luck - strain",
                "min": "-3",
                "bands": {"low": {"if": "hp < 1", "injury": "ill"}},
                "every": [tested_timer()],
            },
            "strain": {"max": "4", "starts": "empty", "harm_fills": True},
            "limb": {
                "max": "3 + size",
                "parts": {"arm": {"regions": "left arm"}, "leg": {}},
                "every": [timer()],
            },
            "mana": {"max": "6", "starts": "1 + luck", "resource": True},
            "kits": {"max": "9", "starts": "3", "shared": True},
        },
        "injuries": {
            "cut": {
                "pool": "limb",
                "capacity": "2",
                "absorbs": "3",
                "every": tested_timer(),
                "says": "{patient} suffers {injury}.",
                "numbers": {"depth": {"default": 2}},
                "stages": {"deep": {"after": timer(), "blocks": "heal.hp"}, "shut": {"after": timer()}},
            },
            "ill": {
                "condition": random.random() < 0.5,
                "capacity": "1",
                "stages": {
                    "early": {"after": timer(), "modifies": {"luck": "-1"}},
                    "late": {
                        "after": timer(),
                        "every": timer(),
                        "modifies": {"max_hp": "-2"},
                        "outlasts_band": True,
                    },
                },
            },
            "scar": {"capacity": "3", "after": timer()},
        },
        "actions": {
            "hit": {"pool": "limb", "inputs": {"amount": {}}, "then": [{"harm": "hp", "by": "amount"}]},
            "tend": {
                "healer": True,
                "on": "cut",
                "takes": "1 hour",
                "limit": limit,
                "outcomes": {"good": {}, "bad": {}},
                "says": "{healer} tends {injury}.",
            },
            "nap": {"rest": True, "takes": "8 hours", "inputs": {"amount": {"default": 1}}},
            "check": {"show": random.choice(["hidden", "menu"]), "roll": "1d6", "outcomes": outcomes},
        },
        "triggers": [{"on": "harm.hp"}, {"on": "heal"}, {"if": "hp <= 0"}],
        "tables": {
            "fates": {
                "inputs": {"force": {"default": 0}},
                "roll": "1d6 + force",
                "rows": [{"to": 3, "label": "Low"}, {"from": 4}],
            }
        },
    }


def _effect(random, nesting=0):
    def inner():
        return [_effect(random, nesting + 1)] if nesting < 2 else []

    pick, by = random.choice, f"{random.choice(TERMS)} + {random.choice(TERMS[:5])}"
    of = {"of": pick(INJURIES)} if random.random() < 0.5 else {}
    how = {"how": pick(["in_order", "in_order", "each", "evenly", "split"]), "healer": random.random() < 0.1}
    effect = pick(
        [
            {"harm": random.sample((*POOLS, "cut"), 2), "by": by, **how},
            {"heal": random.sample(POOLS, 2), "by": by, **how},
            {"set": pick(["luck", "size", "hp", "max_hp", "pool", "injury.depth"]), "to": by},
            {"add": pick(INJURIES)},
            {"add": "cut", "with": {"depth": by}},
            {"stage": pick(["next", "previous", "shut", "late"]), **of},
            {"end": True, **of},
            {"retime": pick(["shorter", "longer", "to"]), "by": pick(TIMES), **of},
            {"retime": "restart", **of},
            {"run": pick(["check", "nap", "tend"])},
            {"table": "fates"},
            {"table": "fates", "with": {"force": by}},
            {"check": "luck", "roll": "1d6", "passes": "roll <= luck", "failure": inner()},
            {"check": "Nerve", "success": inner()},
            {"each": pick(["cut", "limb", "ill.late"]), "then": inner()},
            {"deadline": True},
            {"mark": "Limp", "modifies": {"luck": "1"}, "if": "1d6 = 6"},
            {"say": "So it goes:", "value": by},
        ]
    )
    return effect | ({"if": pick(TESTS)} if random.random() < 0.3 else {})


def generated(seed):
    """The checker keeps those of the random effects that make sense where they fall."""
    random = Random(seed)
    book = from_data(_frame(random))
    for _ in range(55):
        data, place = as_data(book), random.choice(PLACES)
        inner = data
        for key in place[:-1]:
            inner = inner[key]
        put_at(data, place, [*inner.get(place[-1], []), _effect(random)])
        with suppress(BadRulebook):
            book = from_data(data)
    return book
