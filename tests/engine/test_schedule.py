from tracker.engine.api.schedule import Schedule
from tracker.engine.model.campaign import Work

REST = Work(id="w-1", kind="rest", start=0, length=7, workers=("tam",), patients=("tam",), helpers=("mara",))
CARE = Work(id="w-2", kind="care", start=9, length=1, workers=("mara",), patients=("dov",))


def test_work_is_found_once_by_each_person_in_it():
    schedule = Schedule([REST, CARE])
    found = {person: schedule.of(person) for person in ("tam", "mara", "dov", "ilse")}
    assert found == {"tam": [REST], "mara": [REST, CARE], "dov": [CARE], "ilse": []}


def test_changed_work_keeps_its_place():
    schedule = Schedule([REST, CARE])
    schedule[REST.id] = begun = REST.replace(begun=True)
    assert schedule.of("mara") == list(schedule.values()) == [begun, CARE]


def test_someone_who_leaves_work_no_longer_has_it():
    schedule = Schedule([REST, CARE])
    schedule[REST.id] = alone = REST.without("mara")
    assert (schedule.of("tam"), schedule.of("mara")) == ([alone], [CARE])


def test_work_that_is_over_is_nobodys():
    schedule = Schedule([REST, CARE])
    del schedule[REST.id]
    assert (schedule.of("tam"), schedule.of("mara"), list(schedule)) == ([], [CARE], [CARE.id])
