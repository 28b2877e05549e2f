"""The one failure that a search takes as an answer."""

from scenedet.errors import ScenedetError


class Diverged(ScenedetError):
    """The loss, a weight or the model's output is no longer a number."""

    def __str__(self) -> str:
        return "training diverged: lower the learning rates under model.learner"
