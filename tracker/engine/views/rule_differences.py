"""How a campaign's rules differ from the book, rule by rule."""

from collections import defaultdict
from dataclasses import replace

from tracker.engine.forms.fields import marked
from tracker.engine.model.campaign import Campaign, Options
from tracker.engine.model.house_rules import HouseRule, SheetFormula
from tracker.engine.simulation.counters import option_value


def house_rules(options: Options) -> dict[str, HouseRule]:
    """By option: the system's own in the order of their declaration, and then the engine's."""
    fields = type(options).model_fields
    rules = {
        key: replace(rule, formula=SheetFormula.checking(fields[key].metadata))
        for key, rule in marked(type(options), HouseRule).items()
    }
    return dict(sorted(rules.items(), key=lambda item: item[0] in Options.model_fields))


def remarks(campaign: Campaign) -> dict[str, list[tuple[str, str]]]:
    """By heading of the reference, what the Rules tab adds under it: each a lead and a sentence."""
    found, options = defaultdict[str, list[tuple[str, str]]](list), campaign.options
    for key, rule in house_rules(options).items():
        if (value := option_value(campaign, key)) != (book := campaign.by_the_book(key)):
            found[rule.under].append(("House rule:", f"{rule.said(value)} (the book: {rule.shown(book)})."))
    for heading, note in campaign.rule_notes.items():
        found[heading].append(("Your note:", note))
    return dict(found)
