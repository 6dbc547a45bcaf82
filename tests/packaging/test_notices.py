import contents
import pytest
from notices import COMMON_LICENCES, notices


@pytest.fixture
def licences(tmp_path):
    for name in COMMON_LICENCES:
        (tmp_path / name).write_text(f"The whole text of {name}.")
    return tmp_path


def test_the_notices_name_everything_that_is_bundled(licences):
    text = notices(licences).casefold()
    for distribution in contents.distributions():
        assert distribution.name.casefold().removesuffix("_essentials") in text
    for holder in ("the sawbones authors", "the qt company", "python software foundation", "unicode, inc."):
        assert holder in text


def test_the_notices_credit_the_games_behind_the_rulebooks(licences):
    text = " ".join(notices(licences).split())
    for author in ("Yochai Gal", "John Harper", "Evil Hat Productions", "Wizards of the Coast", "Pete Nash"):
        assert author in text
    assert "licensed under the ORC License" in text


def test_the_lgpl_comes_with_the_gpl_that_it_adds_to(licences):
    text = notices(licences)
    assert "The whole text of LGPL-3." in text
    assert "The whole text of GPL-3." in text


def test_a_missing_licence_stops_the_build(licences):
    (licences / "LGPL-3").unlink()
    with pytest.raises(FileNotFoundError, match="LGPL-3"):
        notices(licences)
