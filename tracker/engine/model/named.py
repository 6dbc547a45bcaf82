"""What a step can name."""

from tracker.engine.base.values import Id, Model, Name
from tracker.engine.model.privacy import players_see


@players_see("id name")
class Named(Model):
    """Anything that a step can name. The id is stable; the name is only a label."""

    id: Id
    name: Name

    @property
    def given_name(self) -> str:
        """The name without the number that is added to a duplicate."""
        return self.name

    @property
    def hidden(self) -> bool:
        """Whether a journal line about it would give a secret away."""
        return False
