"""Where Sawbones keeps things. SAWBONES_HOME, if it is set, holds all of them."""

import hashlib
import itertools
import os
import re
import sys
import unicodedata
from collections.abc import Callable
from pathlib import Path

import platformdirs

SUFFIX = ".sawbones"
RULEBOOK_SUFFIX = ".toml"

_APP = "Sawbones"
_ILLEGAL = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\s]+')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)
_LONGEST_STEM_BYTES = 120


def _folder(under_home: str, usual: Callable[[], Path]) -> Path:
    home = os.environ.get("SAWBONES_HOME")
    return Path(home, under_home).absolute() if home else usual()


def settings_file() -> Path:
    return _folder("config", lambda: platformdirs.user_config_path(_APP, appauthor=False)) / "settings.json"


def _data_folder() -> Path:
    return _folder("data", lambda: platformdirs.user_data_path(_APP, appauthor=False))


def backups_folder(campaign_id: str) -> Path:
    return _data_folder() / "backups" / campaign_id


def rulebooks_folder() -> Path:
    return _data_folder() / "rulebooks"


def damaged_folder() -> Path:
    return _data_folder() / "damaged"


def _state_folder() -> Path:
    return _folder("state", lambda: platformdirs.user_state_path(_APP, appauthor=False))


def log_file() -> Path:
    return _state_folder() / "errors.log"


def draft_file(campaign_id: str) -> Path:
    return _state_folder() / "drafts" / f"{campaign_id}{RULEBOOK_SUFFIX}"


def last_saves_folder(campaign_id: str) -> Path:
    return _state_folder() / "last-saves" / campaign_id


def real_path(path: Path) -> Path:
    """With its links followed. On a drive made by rclone or Cryptomator, Windows cannot say where they lead."""
    try:
        return Path(os.path.realpath(path))
    except OSError:
        return Path(os.path.normpath(path.absolute()))


def records_folder(campaign: Path) -> Path:
    """Holds the lock, undo history and recovery copy of the file at that path, however the path is spelled."""
    real = str(real_path(campaign))
    if sys.platform in ("win32", "darwin"):
        real = real.casefold()
    if sys.platform == "darwin":  # where both spellings of an accent name one file
        real = unicodedata.normalize("NFC", real)
    return _state_folder() / "files" / hashlib.sha256(os.fsencode(real)).hexdigest()[:24]


def campaigns_folder() -> Path:
    return _folder("Documents", platformdirs.user_documents_path) / _APP


def windows_allows(file_name: str) -> bool:
    return set(file_name).isdisjoint('<>:"|?*') and not _WINDOWS_DEVICE.match(file_name)


def file_stem(name: str) -> str:
    """The name as a file's name that is legal on Windows, macOS and Linux."""
    legal = _ILLEGAL.sub(" ", name).encode(errors="ignore")[:_LONGEST_STEM_BYTES]
    stem = legal.decode(errors="ignore").strip(" .") or "Campaign"
    return f"_{stem}" if _WINDOWS_DEVICE.match(stem) else stem


def free_path(folder: Path, name: str, suffix: str = SUFFIX) -> Path:
    """A path in that folder for that name, numbered if the name is taken."""
    stem = file_stem(name)
    stems = itertools.chain([stem], (f"{stem} {number}" for number in itertools.count(2)))
    return next(path for numbered in stems if not os.path.lexists(path := folder / f"{numbered}{suffix}"))


def new_campaign_path(name: str) -> Path:
    """Where a new campaign of that name goes. Its folder is made when the campaign is."""
    return free_path(campaigns_folder(), name)
