"""The starter table: injuries that ship with Sawbones, with numbers for each game that has them."""

from itertools import accumulate, pairwise

from tracker.engine.model.campaign import Template

STARTER = "Starter"
_SIDES = 100


def starter_rows(toml: str, game: str) -> tuple[Template, ...]:
    """That game's rows of `resources/injuries/starter.toml`. They share the rolls of a d100 by their odds."""
    import tomllib

    rows = {name: row for name, row in tomllib.loads(toml).items() if game in row}
    so_far = [0, *accumulate(row["odds"] for row in rows.values())]
    return tuple(
        Template(
            name=name,
            table=STARTER,
            roll=f"{before * _SIDES // so_far[-1] + 1}-{after * _SIDES // so_far[-1]}",
            inputs={key: row[key] for key in ("location", "effect") if key in row} | row[game],
        )
        for (name, row), (before, after) in zip(rows.items(), pairwise(so_far), strict=True)
    )
