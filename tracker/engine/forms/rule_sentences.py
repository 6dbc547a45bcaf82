"""An option's sentence, with its box in it."""

from tracker.engine.base.values import Json
from tracker.engine.forms.blocks import Field, Option, Part
from tracker.engine.forms.fields import marked
from tracker.engine.forms.form import Form
from tracker.engine.model.campaign import Options
from tracker.engine.model.house_rules import HouseRule


def rule_field(form: Form, key: str, rule: HouseRule, value: Json) -> Field:
    label, typed = " ".join(rule.sentence.replace("{}", " ").split()), rule.typed(value)
    match rule.kind:
        case "flag":
            return form.tick(key, label, typed)
        case "number":
            return form.number(key, label, typed, required=True, subject="That")
        case "duration":
            return form.duration(key, label, typed, required=True, never_rolled=True)
        case "words":
            return form.words(key, label, typed)._replace(width=40)
        case "name":
            return form.text(key, label, typed, hint="not counted")
        case "choice":
            return form.choice(key, label, (Option(*choice) for choice in rule.choices), typed, buttons=True)
    return form.text(key, label, typed, required=True, width=max(9, min(len(typed) + 3, 32)))


def rule_sentence(rule: HouseRule, field: Field) -> tuple[Part, ...]:
    if rule.kind == "flag":
        return (field,)
    before, _, after = rule.sentence.partition("{}")
    return before.strip(), field, after.strip()


def lay_out_first_option(form: Form, options: Options) -> None:
    """Lay out the one option, if any, that a new campaign asks about."""
    for key, rule in marked(type(options), HouseRule).items():
        if rule.first:
            form.say(*rule_sentence(rule, rule_field(form, key, rule, getattr(options, key))))
