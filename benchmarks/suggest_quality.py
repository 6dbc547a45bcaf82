"""How close "Suggest a plan" comes to an exhaustive search on small squads, and how long it takes on large ones.

Run it from the project's folder: .venv/bin/python benchmarks/suggest_quality.py [SQUADS]
The search has its own arithmetic, taken from the rules, and the suggestion is judged by playing it.
"""

import sys
from collections import Counter
from functools import cache
from itertools import combinations
from math import ceil
from random import Random
from statistics import median
from time import perf_counter

from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.base.durations import HOUR
from tracker.engine.simulation.play import apply
from tracker.systems.squad.rules.lockdown import lockdown_terms
from tracker.systems.squad.suggest.plan import suggest_care
from tracker.systems.squad.system import SYSTEM

LOCKDOWN_HOURS = 6


def random_squad(random, size, kinds_of_item, most_of_each):
    """A campaign after a fight, with few enough Medics and items that they must be shared out."""
    steps = []
    for number in range(kinds_of_item):
        item = {"item": f"Item {number}", "type": f"Type {random.randrange(kinds_of_item + 1)}"}
        steps.append(
            {"do": "stock", **item, "heals": random.randint(1, 7), "count": random.randint(1, most_of_each)}
        )
    for number in range(size):
        name, max_hits = f"Soldier {number}", random.randint(6, 30)
        medic = (
            {"tier": random.randint(1, 3), "rank": random.randint(4, 9)} if random.random() < 0.25 else None
        )
        locks = [f"Type {kind}" for kind in range(kinds_of_item) if random.random() < 0.15]
        steps.append({"do": "add", "name": name, "max_hits": max_hits, "medic": medic, "locks": locks})
        steps.append({"do": "damage", "who": name, "amount": random.randint(1, max_hits)})
        if random.random() < 0.4:
            steps.append({"do": "wound", "who": name})
    return apply(SYSTEM, SYSTEM.models.campaign(name="Benchmark"), steps).campaign


def suggested(campaign, kind):
    """Wounds removed, HITS restored and items spent (as a negative) when the suggestion is played."""
    after = apply(SYSTEM, campaign, [{"do": kind, "suggest": True}, {"do": "advance", "by": "6h"}]).campaign
    pairs = list(zip(campaign.party, after.party, strict=True))
    return (
        sum(len(old.injuries) - len(new.injuries) for old, new in pairs),
        sum(new.hits - old.hits for old, new in pairs),
        sum(item.count for item in after.stock) - sum(item.count for item in campaign.stock),
    )


def every_treatment(sheet, medics, stock, lockdown):
    """Each legal choice of a Medic and items for one patient, as its score and the places of what it takes."""
    unlocked = [place for place, item in enumerate(stock) if item.type not in sheet.locks]
    bundles = [
        bundle
        for size in range(5 if lockdown else 2)
        for bundle in combinations(unlocked, size)
        if len({stock[place].type for place in bundle}) == size
    ]
    for turn, medic in [((), None), *(((place,), one) for place, one in enumerate(medics, len(stock)))]:
        cap = ceil(sheet.max_hits / (2 if lockdown else 3 if medic else 4))
        room = min(cap, sheet.missing if lockdown else sheet.fresh)
        free = (5 if medic else 2) if lockdown else 0
        removed = int(bool(lockdown and medic and medic.rank >= 8 and sheet.injuries))
        for bundle in bundles:
            doses = sum(stock[place].heals + (medic.tier if medic else 0) for place in bundle)
            yield (removed, min(room, free + doses), -len(bundle)), (*bundle, *turn)


def exhaustive(campaign, kind):
    """The best score of any legal plan."""
    lockdown = kind == "lockdown"
    medics = [sheet.medic for sheet in campaign.party if sheet.medic]
    choices = [list(every_treatment(sheet, medics, campaign.stock, lockdown)) for sheet in campaign.party]

    @cache
    def best(patient, left):
        if patient == len(choices):
            return (0, 0, 0)
        totals = []
        for score, takes in choices[patient]:
            if all(left[place] for place in takes):
                rest = best(patient + 1, tuple(count - (place in takes) for place, count in enumerate(left)))
                totals.append(tuple(map(sum, zip(score, rest, strict=True))))
        return max(totals)

    turns = (LOCKDOWN_HOURS if lockdown else 1 + medic.tier for medic in medics)
    return best(0, (*(item.count for item in campaign.stock), *turns))


def compare(kind, squads):
    random, tally, worst = Random(kind), Counter(), 0
    for _ in range(squads):
        campaign = random_squad(random, random.randint(2, 7), random.randint(1, 4), 3)
        ours, best = suggested(campaign, kind), exhaustive(campaign, kind)
        assert ours <= best, "The suggestion beat the exhaustive search, so one of them breaks a rule."
        tally.update(best=ours == best, wounds=best[0] - ours[0], hits=ours[1], best_hits=best[1])
        worst = max(worst, best[1] - ours[1])
    print(
        f"{kind}: the best plan for {tally['best']} of {squads} squads of 2 to 7;"
        f" {tally['wounds']} Wounds missed; {tally['hits'] / tally['best_hits']:.2%} of the best HITS,"
        f" at worst {worst} short"
    )


def seconds(job, *arguments):
    started = perf_counter()
    job(*arguments)
    return perf_counter() - started


def time_it(size):
    """Beside each time is a baseline from the same run: booking a Lockdown with no plan and running it."""
    random, times, baselines = Random(size), [], []
    for _ in range(20):
        campaign = random_squad(random, size, 8, size // 3)
        terms, squad = lockdown_terms(campaign.options, LOCKDOWN_HOURS * HOUR), campaign.party
        times.append(seconds(suggest_care, WorkingCampaign(SYSTEM, campaign), terms, squad, squad))
        baselines.append(
            seconds(apply, SYSTEM, campaign, [{"do": "lockdown"}, {"do": "advance", "by": "6h"}])
        )
    print(
        f"Lockdown for {size}, 8 kinds of item: median {median(times) * 1000:.0f} ms,"
        f" slowest {max(times) * 1000:.0f} ms; {median(times) / median(baselines):.0f}× an empty Lockdown"
    )


if __name__ == "__main__":
    for break_kind in ("stim_break", "lockdown"):
        compare(break_kind, int(sys.argv[1]) if sys.argv[1:] else 500)
    for squad_size in (12, 80):
        time_it(squad_size)
