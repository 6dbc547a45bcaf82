import json


def test_a_bestiary_is_not_taken_for_a_roster_unless_the_gm_says_so(run, path, tmp_path):
    source, before = tmp_path / "marsh.csv", json.loads(path.read_bytes())["campaign"]["party"]
    source.write_text("Monster,CR,HP\nBog Hag,3,52 (8d8+16)\n")
    asked = run("import", path, source)
    assert asked.status == 2
    assert "Give --table foes" in asked.err
    assert run("import", path, source, "--table", "foes").out.startswith("Imported 1 kind of foe.")
    campaign = json.loads(path.read_bytes())["campaign"]
    assert campaign["party"] == before
    assert campaign["bestiary"] == [{"name": "Bog Hag", "points": 52, "dice": "8d8 + 16"}]
    assert run("import", path, source, "--table", "roster").out.startswith("Imported 1 character.")
