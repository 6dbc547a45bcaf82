from configparser import ConfigParser
from xml.etree import ElementTree

import icons
import pytest
from deb import DESKTOP_FILES
from project import ICONS, PACKAGING, ROOT
from PySide6.QtGui import QImageReader
from window_checks import LOGO_GROUND

from tracker.storage.places import SUFFIX


def test_the_desktop_entry_opens_the_type_that_campaign_files_have():
    desktop = ConfigParser(interpolation=None)
    desktop.read(PACKAGING / "linux" / "sawbones.desktop", encoding="utf-8")
    entry = desktop["Desktop Entry"]
    (kind,) = ElementTree.parse(PACKAGING / "linux" / "sawbones.xml").getroot()
    assert kind.find("{*}glob").get("pattern") == f"*{SUFFIX}"
    assert entry["MimeType"] == f"{kind.get('type')};"
    assert f"usr/share/icons/hicolor/scalable/apps/{entry['Icon']}.svg" in DESKTOP_FILES


def test_the_png_icon_is_of_the_size_that_its_folder_says():
    ((place, source),) = [
        (place, source) for place, source in DESKTOP_FILES.items() if source.suffix == ".png"
    ]
    size = QImageReader(str(source)).size()
    assert f"/{size.width()}x{size.height()}/" in place


@pytest.mark.parametrize(
    ("make", "widths"),
    [(icons.ico, [16, 24, 32, 48, 64, 256]), (icons.icns, [32, 64, 128, 256, 512, 1024])],
)
def test_the_windows_and_mac_icons_can_be_read_at_each_size(qapp, tmp_path, make, widths):
    path = tmp_path / f"sawbones.{make.__name__}"
    path.write_bytes(make())
    reader = QImageReader(str(path))
    images = [reader.read() for place in range(reader.imageCount()) if reader.jumpToImage(place)]
    assert sorted(image.width() for image in images) == widths


def test_the_colour_by_which_the_check_finds_the_icon_is_the_icons_alone():
    assert LOGO_GROUND in (ICONS / "sawbones.svg").read_text(encoding="utf-8")
    assert LOGO_GROUND not in (ROOT / "tracker" / "ui" / "theme.py").read_text(encoding="utf-8")
