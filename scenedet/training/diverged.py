"""The one failure that a search takes as an answer."""

from scenedet.errors import ScenedetError


class Diverged(ScenedetError):
    """The loss is no longer a number."""
