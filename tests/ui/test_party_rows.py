def party(size):
    return [{"do": "add", "name": f"Hero {number}", "max_health": 20} for number in range(size)]


def all_in_view(gm):
    return gm.page.ward.list.verticalScrollBar().maximum() == 0


def test_a_long_party_turns_compact_and_fits(gm):
    gm.start("critical", *party(3)).window.resize(1366, 768)
    gm.settle()
    roomy = gm.page.ward.list.sizeHintForRow(0)
    gm.page.commands.commit(*party(12)[3:])
    gm.settle()
    assert gm.page.ward.list.sizeHintForRow(0) * 2 < roomy
    assert all_in_view(gm)
    gm.menu("View", "Party rows", "Always roomy")
    assert not all_in_view(gm)


def test_the_gm_reads_the_word_that_the_players_see(gm):
    gm.start("tiered", {"do": "add", "name": "Ansa", "max_vitality": 20}).quick("ansa 1")
    assert gm.page.ward.list.rows.rows[0].content.state == "Scratched"


def test_the_timeline_has_a_lane_only_for_those_with_something_ahead(gm):
    gm.start("critical", *party(2))
    assert not gm.page.timeline.lanes.isVisible()
    gm.quick("hero 1 5")
    assert [row.content.name for row in gm.page.timeline.lanes.rows.rows] == ["Hero 1"]
