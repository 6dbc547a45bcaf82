"""What an installation must do with no screen."""

import re
import tomllib
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from installation import Installation, expect
from project import RESOURCES, ROOT, VERSION, system_ids
from pypdf import PdfReader

WARD = "ward.sawbones"
"""A campaign of one character, whose arm is broken."""

_OTHER_LAYOUTS = ("party", "record", "rules", "journal", "recap")
_NOTICES = (
    "NOTICES.txt",
    "../Resources/NOTICES.txt",
    "../[Ll]ib/**/site-packages/sawbones-*.dist-info/licenses/**/NOTICE",
    "../[Ll]ib/**/site-packages/fonticon_fa6/fonts/LICENSE.txt",
)
"""Where they are from the program's folder: in the packaged app, on macOS, and for a wheel."""


def check_commands(app: Installation) -> Iterator[str]:
    version = app.run("--version").strip()
    expect(version == f"Sawbones {VERSION}", f"--version says {version!r}, and this checkout is {VERSION}")
    expect(app.run("--help").startswith("usage: sawbones"), "--help shows no usage")
    yield "--version and --help"
    _check_notices(Path(app.command[-1]).resolve().parent)
    yield "the notices of the icon font, the rulebooks and the foes"
    _check_starter_table(app)
    yield "an injury from the starter table, and a slip with its words and the figure"
    for system, other_layout in zip(system_ids(), cycle(_OTHER_LAYOUTS)):
        campaign = f"{system}.sawbones"
        app.run("new", campaign, "--rules", system, "--sample")
        app.play(campaign, {"do": "rename", "name": "Check"})
        for layout in ("slips", other_layout):
            pdf = _print(app, campaign, layout)
            expect("page 1 of" in _words_in(pdf), f"{pdf.name} has no text")
        yield f"{system}: the sample, a step, its slips and the layout `{other_layout}`"
    for foes in sorted((RESOURCES / "foes").glob("*.toml")):
        _check_foes(app, foes)
        yield f"{foes.stem}: a foe that ships"
    for name in ("party.xlsx", "party-cp1252.csv"):
        campaign = f"{name}.sawbones"
        app.run("new", campaign, "--rules", "critical")
        app.run("import", campaign, str(ROOT / "tests" / "fixtures" / "tables" / name))
        expect("Ren\\u00e9e" in app.run("status", campaign, "--json"), f"{name} was misread")
    yield "importing a workbook and a file in Windows-1252"


def _check_notices(home: Path) -> None:
    notices = "".join(path.read_text(encoding="utf-8") for place in _NOTICES for path in home.glob(place))
    credits = ["Font Awesome", "SIL OPEN FONT LICENSE"]
    for path in (*RESOURCES.glob("rulebooks/*.toml"), *RESOURCES.glob("foes/*.toml")):
        if tomllib.loads(path.read_text(encoding="utf-8"))["source"]["licence"] != "MIT":
            credits.append(path.name)
    for credit in credits:
        expect(credit in notices, f"the notices do not name {credit}")


def _check_starter_table(app: Installation) -> None:
    starter = tomllib.loads((RESOURCES / "injuries" / "starter.toml").read_text(encoding="utf-8"))
    app.run("new", WARD, "--rules", "critical")
    app.play(
        WARD,
        {"do": "add", "name": "Dov", "max_health": 16},
        {"do": "injure", "who": "Dov", "name": "Broken arm", "table": "Starter"},
    )
    slip = _print(app, WARD, "slips")
    for words in ("Dov", "Broken arm", starter["Broken arm"]["effect"]):
        expect(words.replace(" ", "") in _words_in(slip).replace(" ", ""), f"the slip lacks {words!r}")
    outlines = re.findall(r' d="M(.+?)Z"', (RESOURCES / "body.svg").read_text(encoding="utf-8"))
    sides = sum(len(outline.split()) - 1 for outline in outlines)
    expect(_straight_lines_in(slip) >= sides, "the slip has no figure")


def _check_foes(app: Installation, foes: Path) -> None:
    """A foe whom the app does not know is refused, since the step gives no numbers."""
    name = tomllib.loads(foes.read_text(encoding="utf-8"))["kinds"][-1]["name"]
    campaign = f"{foes.stem}-foes.sawbones"
    app.run("new", campaign, "--rules", foes.stem)
    app.play(campaign, {"do": "foes", "name": name})


def _print(app: Installation, campaign: str, layout: str) -> Path:
    pdf = app.folder / f"{Path(campaign).stem}-{layout}.pdf"
    app.run("print", campaign, "--layout", layout, "--pdf", pdf.name)
    return pdf


def _words_in(pdf: Path) -> str:
    return " ".join(PdfReader(pdf).pages[0].extract_text().split())


def _straight_lines_in(pdf: Path) -> int:
    drawing = PdfReader(pdf).pages[0].get_contents()
    return 0 if drawing is None else sum(operator == b"l" for _, operator in drawing.operations)
