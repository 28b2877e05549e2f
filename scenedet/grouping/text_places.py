"""Where each segment's text lies in the transcript, which need not be where its times do."""

from bisect import bisect_left
from itertools import accumulate, pairwise

from scenedet.tasks import task_named
from scenedet.timeline import Segmentation
from scenedet.transcript import Transcript

# A story's time may lie at a cut or a pause some seconds from the sentence that opens its text.
_TO_A_CUT_SECONDS, _ROUNDING_SECONDS = 5.0, 0.25


def reach_seconds(result: Segmentation) -> float:
    """How far a boundary's time may lie from its place in the words."""
    has_media = result.frame_rate or result.video_checksum
    is_placed = has_media and (task_named(result.task).is_spoken or result.edited)
    return _TO_A_CUT_SECONDS if is_placed else _ROUNDING_SECONDS


def word_spans(result: Segmentation, transcript: Transcript) -> list[tuple[int, int] | None]:
    """Each text's first word and the one after its last, or None if it is no passage of them."""
    text, _, offsets = transcript.running_text
    # Without white space, so that a passage is found however it was tidied.
    words = ["".join(text[a:b].split()) for a, b in pairwise(offsets)]
    letters, firsts = "".join(words), [0, *accumulate(map(len, words))]
    spans: list[tuple[int, int] | None] = []
    reached = 0
    for segment in result.segments:
        passage = "".join((segment.text or "").split())
        if segment.text is not None and (at := letters.find(passage, reached)) >= 0:
            reached = at + len(passage)
            spans.append((bisect_left(firsts, at), bisect_left(firsts, reached)))
        else:
            spans.append(None)
    return spans
