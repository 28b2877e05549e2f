"""Let the text of a corrected result follow boundaries that were moved by hand."""

from bisect import bisect_left
from dataclasses import replace
from itertools import accumulate, pairwise

from scenedet.tasks import task_named
from scenedet.timeline import Segmentation

# A story's time may lie at a cut some seconds from the sentence that its text opens with.
_TO_A_CUT_SECONDS, _ROUNDING_SECONDS = 5.0, 0.25


def with_moved_text(result: Segmentation) -> Segmentation:
    """A text that is no passage of the transcript is a person's own, and stays."""
    if not result.transcript:
        return result
    text, seconds, offsets = result.transcript.running_text
    # Without white space, so that a passage is found however it was tidied.
    words = ["".join(text[a:b].split()) for a, b in pairwise(offsets)]
    letters, firsts = "".join(words), [0, *accumulate(map(len, words))]
    has_cuts = result.frame_rate and (task_named(result.task).is_spoken or result.edited)
    reach = _TO_A_CUT_SECONDS if has_cuts else _ROUNDING_SECONDS

    def edge(word: int, time: float) -> int:
        """The word at which a text starts or stops: its own, if that is near enough to the time."""
        is_near = bisect_left(seconds, time - reach) <= word <= bisect_left(seconds, time + reach)
        return word if is_near else bisect_left(seconds, time)

    segments, reached = [], 0
    for segment in result.segments:
        passage = "".join((segment.text or "").split())
        if segment.text is not None and (at := letters.find(passage, reached)) >= 0:
            own = bisect_left(firsts, at), bisect_left(firsts, reached := at + len(passage))
            first, stop = edge(own[0], segment.start), edge(own[1], segment.end)
            if (first, stop) != own:
                moved = " ".join(text[offsets[first] : offsets[stop]].split())
                segment = replace(segment, text=moved)
        segments.append(segment)
    return replace(result, segments=tuple(segments))
