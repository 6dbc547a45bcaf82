import tomllib

from project import ROOT


def test_the_wheel_declares_the_licence_of_every_rulebook_that_it_holds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = "".join((ROOT / file).read_text(encoding="utf-8") for file in project["license-files"])
    licences = {"MIT"}
    for path in (ROOT / "resources" / "rulebooks").rglob("*.toml"):
        licence = tomllib.loads(path.read_text(encoding="utf-8"))["source"]["licence"]
        assert licence == "MIT" or f"{path.name}, {licence}" in declared
        licences.add("LicenseRef-ORC" if licence == "ORC" else licence.replace(" ", "-"))  # SPDX lacks ORC
    assert set(project["license"].split(" AND ")) == licences


def test_the_wheel_carries_the_four_notices_that_orc_asks_for():
    book = tomllib.loads((ROOT / "resources" / "rulebooks" / "locations.toml").read_text(encoding="utf-8"))
    credit, declared = book["source"]["credit"], (ROOT / "packaging" / "NOTICE").read_text(encoding="utf-8")
    assert [notice.partition(":")[0] for notice in credit.split("\n\n")] == [
        "ORC Notice",
        "Attribution",
        "Reserved Material",
        "Expressly Designated Licensed Material",
    ]
    assert " ".join(credit.split()) in " ".join(declared.split())
