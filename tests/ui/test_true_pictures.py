"""What the window shows is so."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QFont, QImage, QPainter

from tests.table import SYSTEMS
from tracker.engine.api.working_campaign import WorkingCampaign
from tracker.engine.model.display import Gauge
from tracker.engine.simulation.play import apply
from tracker.engine.views import forecast_cache
from tracker.engine.views.forecast import forecast
from tracker.engine.views.prognosis import prognosis
from tracker.ui.widgets.painting import Ink

KIT = {"do": "add", "name": "Kit", "max_health": 20}
WOUNDED = [
    {"do": "add", "name": "Kit"},
    {"do": "add", "name": "Tom"},
    {"do": "wound", "who": "Kit", "levels": 1},
]


def middle_of(gauge):
    """The colours along a bar, a little above its middle."""
    image = QImage(200, 12, QImage.Format.Format_RGB32)
    image.fill(0)
    with QPainter(image) as painter:
        Ink(QFont(), painter).gauge(QRect(0, 0, 200, 12), gauge)
    return [image.pixel(x, 5) for x in range(2, 198)]


def test_an_empty_bar_looks_empty_though_all_of_it_can_be_treated(qapp):
    assert len(set(middle_of(Gauge("Health", 0, 20, marked=20)))) == 1
    assert middle_of(Gauge("Health", 1, 20, marked=19)) == middle_of(Gauge("Health", 1, 20))


def test_a_bar_is_neither_empty_nor_full_until_it_is(qapp):
    track, full = middle_of(Gauge("Health", 0, 1_000))[50], middle_of(Gauge("Health", 1_000, 1_000))
    assert middle_of(Gauge("Health", 1, 1_000))[0] != track
    assert middle_of(Gauge("Health", 999, 1_000)) != full


def test_a_card_marks_what_is_secret(gm):
    curse = {"do": "injure", "who": "Kit", "name": "Curse", "secret": True}
    poison = {"do": "injure", "who": "Kit", "name": "Poison", "timer": "2h", "secret_deadline": True}
    gm.start("critical", KIT, curse, poison)
    assert "Poison, secret deadline, dies in 2 h, Curse, secret," in gm.listed(gm.page.ward.list)[0]


def test_the_dead_have_no_full_bar(gm):
    gm.start("critical", KIT, {"do": "correct", "who": "Kit", "dead": True})
    gm.click_spot(gm.page.ward.list, bool)
    assert gm.page.ward.list.rows.rows[-1].content.card.gauge.value == 0


def test_a_skip_tells_of_a_rest_that_is_already_booked(gm):
    gm.start("bedrest", *WOUNDED, {"do": "rest", "who": ["Kit"], "days": 9}).press("A")
    gm.type("3d")
    assert "Rest for Kit, as booked  Rested on the way: 3 days" in gm.preview
    gm.press("Escape")


def test_a_dialog_shows_the_campaign_as_it_is_after_a_change_from_outside(gm):
    gm.start("critical", KIT).press("D")
    gm.type("5")
    gm.session.commit([{"do": "damage", "who": "Kit", "amount": 10}])
    assert "Health 10 → 5" in gm.preview
    gm.press("Escape")


def test_a_forecast_follows_an_option(gm):
    gm.start("bedrest", {"do": "add", "name": "Kit"}, {"do": "wound", "who": "Kit", "minor": 3})
    view_model = gm.page.view_model
    kit = view_model.state.anyone("Kit")
    before = view_model.forecast(kit.id)
    gm.page.commands.commit({"do": "option", "minor_rule": "flat"})
    gm.settle()
    assert view_model.state.anyone("Kit") == kit
    assert before != view_model.forecast(kit.id) == forecast(view_model.state, kit)


def test_a_forecast_is_renewed_for_any_field_of_the_campaign_but_not_for_a_stranger(monkeypatch):
    system, made, cache = SYSTEMS["bedrest"], [], forecast_cache.ForecastCache()
    monkeypatch.setattr(
        forecast_cache, "prognosis", lambda *given, known: made.append(given) or prognosis(*given)
    )
    campaign = apply(system, system.models.campaign(name="Test"), WOUNDED).campaign

    def renewals(*steps):
        nonlocal campaign
        campaign = apply(system, campaign, steps).campaign
        made.clear()
        cache.follow(WorkingCampaign(system, campaign))
        cache.renew(campaign.party[0])
        return len(made)

    assert renewals({"do": "note", "text": "The first"}) == 1
    assert renewals({"do": "wound", "who": "Tom", "levels": 1}) == 0
    assert renewals({"do": "rename", "name": "Other"}) == 1
