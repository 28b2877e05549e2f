"""Let the text of a corrected result follow boundaries that were moved by hand."""

from bisect import bisect_left
from dataclasses import replace

from scenedet.grouping.text_places import reach_seconds, word_spans
from scenedet.timeline import Segmentation


def with_moved_text(result: Segmentation) -> Segmentation:
    """A text that is no passage of the transcript is a person's own, and stays."""
    if not result.transcript:
        return result
    text, seconds, offsets = result.transcript.running_text
    reach = reach_seconds(result)

    def edge(word: int, time: float) -> int:
        """The word at which a text starts or stops: its own, if that is near enough to the time."""
        is_near = bisect_left(seconds, time - reach) <= word <= bisect_left(seconds, time + reach)
        return word if is_near else bisect_left(seconds, time)

    segments = []
    for segment, own in zip(result.segments, word_spans(result, result.transcript), strict=True):
        if own and (span := (edge(own[0], segment.start), edge(own[1], segment.end))) != own:
            moved = " ".join(text[offsets[span[0]] : offsets[span[1]]].split())
            segment = replace(segment, text=moved)
        segments.append(segment)
    return replace(result, segments=tuple(segments))
