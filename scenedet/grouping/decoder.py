"""The decoder: from a model's evidence, fixed boundaries and the user's limits to segments.

The command, the training callbacks and `evaluate.py` all reach it through `Model.segment`, so a
reported score is the command's. Its units are seconds here, and shots in `shots.py`. Where a limit
calls for other segments than the model proposes, `within_limits` regroups either.
"""

from collections.abc import Callable, Sequence

from numpy.typing import NDArray

from scenedet.features.programme import Programme
from scenedet.grouping.kinds import with_kinds
from scenedet.grouping.limits import Limits
from scenedet.grouping.openings import limited, merged, segments_at, shaped
from scenedet.grouping.placing import Opening, Placer
from scenedet.timeline import Segmentation

Peaks = Callable[[float], tuple[NDArray, NDArray]]
"""From a threshold to the times and the scores of the boundaries that pass it."""

_FAINTEST_PEAK = 0.001


def decode_seconds(
    programme: Programme,
    peaks: Peaks,
    threshold: float,
    limits: Limits,
    fixed_seconds: Sequence[float],
    *,
    from_words: bool,
) -> Segmentation:
    """Segments that open at `fixed_seconds`, at the edges of breaks, and at the model's peaks.

    Each opening moves to a cut or a pause nearby, and further if it was timed `from_words`.
    """
    placer, breaks = Placer(programme), programme.breaks

    def guesses(least: float) -> list[Opening]:
        return placer(*peaks(least), from_words)

    openings = merged(placer.marks(fixed_seconds), placer.edges(breaks), guesses(threshold), breaks)
    if programme.task.least_seconds:
        openings = shaped(programme, openings, lambda: guesses(_FAINTEST_PEAK))
    if limits.given():
        openings = limited(programme, openings, guesses(_FAINTEST_PEAK), limits)
    result = segments_at(programme, openings)
    return with_kinds(result, programme) if programme.task.has_breaks else result
