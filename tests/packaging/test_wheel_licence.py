import tomllib

from project import ROOT


def test_the_wheel_declares_the_licence_of_every_rulebook_that_it_holds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = "".join((ROOT / file).read_text(encoding="utf-8") for file in project["license-files"])
    licences = {"MIT"}
    for path in (ROOT / "resources" / "rulebooks").rglob("*.toml"):
        licence = tomllib.loads(path.read_text(encoding="utf-8"))["source"]["licence"]
        assert licence == "MIT" or f"{path.name}, {licence}" in declared
        licences.add(licence.replace(" ", "-"))
    assert set(project["license"].split(" AND ")) == licences
