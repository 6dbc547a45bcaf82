"""A GM at the editor's forms, with no window."""

from tracker.engine.forms.blocks import Button, Text
from tracker.engine.forms.drafts import Menu


def words_of(draft):
    return [word for clause in draft.page().clauses for word in clause.words]


class Author:
    def __init__(self, draft):
        self.draft = draft

    @property
    def data(self):
        assert not self.draft.flaws
        return self.draft.step["rulebook"]

    def add(self, what):
        self.draft.add(what)
        return self

    def turn_to(self, label):
        items = (item for heading in self.draft.outline() for item in heading.items)
        self.draft.place = next(item.place for item in items if item.label == label)
        return self

    def field(self, label):
        return next(one for one in words_of(self.draft) if not isinstance(one, Text) and one.label == label)

    def type(self, label, text):
        for length in range(1, len(text) + 1):
            box = self.field(label)
            self.draft.edit({box.path: box.read(text[:length])})
        return self

    def pick(self, label, value):
        self.draft.edit({self.field(label).path: value})
        return self

    def press(self, label, nth=0):
        offered = (
            one
            for word in words_of(self.draft)
            for one in (word.buttons if isinstance(word, Menu) else [word])
        )
        found = [one for one in offered if isinstance(one, Button) and label in (one.label, one.hint)]
        self.draft.edit(found[nth].change())
        return self
