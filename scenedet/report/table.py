"""Plain-text tables."""

from collections.abc import Sequence

from scenedet.formats.labels.rows import one_line
from scenedet.formats.times import clock_time
from scenedet.tasks import SHOTS
from scenedet.timeline import Segmentation


def aligned(rows: Sequence[Sequence[object]], *, names_first: bool = False) -> str:
    """Columns aligned to the right, or the first of them to the left if it holds names."""
    cells = [[f"{c:.3f}" if isinstance(c, float) else str(c) for c in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    sides = ["<" if names_first else ">", *">" * (len(widths) - 1)]
    return "\n".join(
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, sides, widths, strict=True)
        )
        for row in cells
    )


def segment_table(result: Segmentation) -> str:
    segments, shots = result.segments, len(result.shots)
    title = f"{result.source}: {len(segments)} {result.noun if len(segments) == 1 else result.task}"
    columns: dict[str, Sequence[object]] = {
        result.noun: range(1, len(segments) + 1),
        "start": [clock_time(s.start) for s in segments],
        "end": [clock_time(s.end) for s in segments],
        "seconds": [f"{s.duration:.1f}" for s in segments],
    }
    if segments[0].start_frame is not None:
        columns["first frame"] = [s.start_frame for s in segments]
    if result.task == SHOTS.name:
        openings = {s.start_frame: s.transition.kind for s in result.shots if s.transition}
        kinds = (s.extra.get("opens_with") or openings.get(s.start_frame or 0) for s in segments)
        columns["opens with"] = [one_line(str(kind or "-")) for kind in kinds]
    elif not result.partial_shots:
        title += f" from {shots} shot{'s' * (shots != 1)}" if shots else ""
    columns["confidence"] = [f"{s.confidence:.2f}" for s in segments]
    if any(s.kind for s in segments):
        columns["kind"] = [one_line(s.kind or "-") for s in segments]
    lines = aligned([list(columns), *zip(*columns.values(), strict=True)]).split("\n")
    if any(s.title for s in segments):
        titles = ["title", *(one_line(s.title or "") for s in segments)]
        lines = [f"{line}  {text}".rstrip() for line, text in zip(lines, titles, strict=True)]
    return "\n".join([one_line(title), *lines])
