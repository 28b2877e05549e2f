"""Plain-text tables."""

from collections.abc import Sequence

from scenedet.timeline import Segmentation


def clock_time(seconds: float) -> str:
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"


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
    noun, count = result.task.removesuffix("s"), len(result.segments)
    title = f"{result.source}: {count} {noun}{'s' * (count != 1)}"
    if result.task == "shots":
        last_heading = "opens with"
        last = [shot.transition.kind if shot.transition else "-" for shot in result.shots]
    else:
        title += f" from {len(result.shots)} shot{'s' * (len(result.shots) != 1)}"
        last_heading, last = "confidence", [f"{s.confidence:.2f}" for s in result.segments]
    rows = [
        (number, clock_time(s.start), clock_time(s.end), f"{s.duration:.1f}", s.start_frame, value)
        for number, (s, value) in enumerate(zip(result.segments, last, strict=True), 1)
    ]
    heading = (noun, "start", "end", "seconds", "first frame", last_heading)
    return f"{title}\n{aligned([heading, *rows])}"
