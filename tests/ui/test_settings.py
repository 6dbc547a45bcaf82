"""House rules in the window."""

from tests.example.in_place import EXAMPLE

SYSTEMS = {EXAMPLE.info.id: EXAMPLE}


def house_ruled(gm, **options):
    return gm.start("mettle", {"do": "option", **options}, sample=True, systems=SYSTEMS)


def test_a_rule_is_changed_marked_and_put_back(gm):
    gm.start("mettle", sample=True, systems=SYSTEMS).menu("Campaign", "Settings")
    gm.fill("A bruise fades in", "1w")
    assert "A bruise fades in 7 days" in gm.preview
    assert "Running timers end when they would have." in gm.preview
    gm.press("Return")
    gm.menu("Campaign", "Settings")
    gm.click("↺ The book: 3 days")
    assert "as in the book" in gm.preview
    gm.press("Return")
    assert gm.session.campaign.options == EXAMPLE.models.campaign(name="New").options


def test_an_impossible_value_is_refused_where_it_is_typed(gm):
    gm.start("mettle", sample=True, systems=SYSTEMS).menu("Campaign", "Settings")
    gm.fill("A bruise fades in", "0h")
    assert "must be more than nothing" in gm.words
    gm.press("Escape")


def test_the_rules_tab_follows_house_rules_and_shows_notes_as_text(gm):
    house_ruled(gm, fades_in="1d", rule_notes={"Tea": "<b>Strong</b> **tea**"}).click("Rules")
    page = gm.page.side.pages["Rules"]
    assert "Bruises\nHouse rule: A bruise fades in 1 day (the book: 3 days).\n" in page.toPlainText()
    assert "Tea\nYour note: <b>Strong</b> **tea**\n" in page.toPlainText()
    gm.page.commands.commit({"do": "option", "fades_in": None})
    assert "House rule" not in page.toPlainText()


def test_a_new_campaign_can_start_with_the_open_ones_rules(gm):
    old = house_ruled(gm, fades_in="1d", rule_notes={"Tea": "Strong"}).session.campaign
    gm.menu("Campaign", "New")
    gm.fill("Name", "Sequel")
    gm.click(gm.session.system.info.title)
    gm.click(f"Start with the house rules, conditions and tables of {old.name}")
    gm.click("Create")
    gm.press("Escape")
    new = gm.session.campaign
    assert (new.name, new.party, new.options, new.rule_notes) == ("Sequel", (), old.options, old.rule_notes)


def test_only_what_differs_is_in_view_until_a_rule_is_found_or_unfolded(gm):
    def in_view():
        return [widget.field.path[-1] for widget in gm.dialog.form.inputs()]

    gm.start("tiered", {"do": "option", "merge_at": 3}).menu("Campaign", "Settings")
    assert in_view() == ["_find", "merge_at"]
    gm.type("light takes")
    assert in_view() == ["_find", "light_rest_takes"]
    gm.fill("A Light Rest takes", "20m")
    gm.fill("Find a rule", "no such thing")
    assert "No rule has that in it." in gm.words
    gm.press("Return")
    assert gm.session.campaign.options.light_rest_takes == 20 * 60


def test_tab_goes_from_the_search_to_its_first_rule_and_from_a_changed_rule_to_the_next(gm):
    gm.start("critical").menu("Campaign", "Settings")
    gm.type("rest")
    gm.press("Tab")
    gm.type("6h")
    assert "A rest takes 6 h" in gm.preview
    gm.press("Tab")
    gm.type("2")
    assert "Each Hit of a rest restores 2 Health" in gm.preview
    gm.type("x")
    assert "That must be a whole number." in gm.words
    gm.press("Escape")
