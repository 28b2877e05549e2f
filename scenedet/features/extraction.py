"""From a video file to its shots and their features: one decode, or none if they are cached."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from functools import cache as remembered
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from scenedet import bounds
from scenedet.errors import ScenedetError
from scenedet.features import cache
from scenedet.features.picture import keyframes
from scenedet.features.picture.descriptors import PictureFeatures
from scenedet.features.picture.embedding import DEVICES
from scenedet.features.sound import levels as sound
from scenedet.features.text.transcripts import find_words
from scenedet.features.video import Needs, VideoFeatures
from scenedet.media.decode.damage import merged
from scenedet.media.frames import FrameBlock, PictureRequest
from scenedet.media.source import Source, source_label, source_name
from scenedet.media.video import Progress, Timing, VideoReader
from scenedet.shots import detector
from scenedet.shots.events import Boundary
from scenedet.timeline import Segmentation, Shot, Span, Transition

Arrays = dict[str, NDArray]
_DOUBT_SECONDS = 0.5


@dataclass(frozen=True)
class Extractor:
    """Where and how the work is done. None of it changes which shots are found."""

    device: str = "auto"
    workers: int | None = None
    progress: Progress | None = None

    def __post_init__(self) -> None:
        if self.device not in DEVICES:
            raise ScenedetError(f"device must be one of {', '.join(DEVICES)}, not {self.device}")
        if self.workers is not None and self.workers < 1:
            raise ScenedetError(f"workers must be at least 1, not {self.workers}")

    def features(
        self,
        source: Source,
        needs: Needs,
        *,
        spans: list[tuple[int, int]] | None = None,
        transcript: Path | None = None,
    ) -> tuple[VideoFeatures, Timing]:
        """Describe the shots that are detected, or those whose frame `spans` are given."""
        bounds.check_shots(len(spans or ()), source_label(source))
        key = cache.file_identity(source), spans or _detector_identity()
        words = find_words(source, transcript) if needs.words or transcript else None
        pictures = PictureFeatures(needs, key, self.device, self.workers)
        entry = cache.entry("shots", *key)

        def loaded() -> tuple[Arrays, Arrays] | None:
            stored = cache.load(entry)
            arrays = pictures.cached() if needs.pictures or spans else {}
            return None if stored is None or arrays is None else (stored, arrays)

        if (found := loaded()) is None:
            with cache.locked(entry):
                if (found := loaded()) is None:  # Another process may have been at it.
                    found = self._decode(source, pictures, spans)
                    cache.store(entry, found[0])
        (timing, boundaries), arrays = _unpacked(found[0]), found[1]
        shots = _segmentation(source, timing, boundaries, spans)
        video = VideoFeatures(shots, arrays, pictures.embedding_name, pictures.keyframes, words)
        if needs.sound and len(levels := sound.band_levels(source)):
            arrays["audio"] = sound.shot_sound(levels, video.edge_seconds)
        return video, timing

    def watched(
        self, source: Source, request: PictureRequest, watch: Callable[[FrameBlock], None]
    ) -> tuple[Segmentation, Timing]:
        """Detect and cache the shots in a pass that shows every block to `watch`."""
        entry = cache.entry("shots", cache.file_identity(source), _detector_identity())
        with self._reading(source) as reader:
            boundaries = detector.find_transitions(reader, request, watch)
        timing = _with_doubts(reader.timing(), boundaries)
        cache.store(entry, _packed(timing, boundaries))
        return _segmentation(source, timing, boundaries, None), timing

    def _decode(
        self, source: Source, pictures: PictureFeatures, spans: list[tuple[int, int]] | None
    ) -> tuple[Arrays, Arrays]:
        sampling = pictures.backbone.size, pictures.backbone.frames_per_shot
        boundaries: list[Boundary] = []
        with self._reading(source) as reader:
            if spans:
                arrays = pictures.extract(keyframes.of_known_shots(reader, spans, *sampling))
            elif pictures.needs.pictures:
                shots = keyframes.of_detected_shots(reader, boundaries, *sampling)
                arrays = pictures.extract(shots)
            else:
                arrays, boundaries = {}, detector.find_transitions(reader)
        return _packed(_with_doubts(reader.timing(), boundaries), boundaries), arrays

    @contextmanager
    def _reading(self, source: Source) -> Iterator[VideoReader]:
        # Decoders fill the cores, and idle BLAS threads would spin on them.
        with (
            threadpool_limits(1, "blas"),
            VideoReader(source, workers=self.workers, progress=self.progress) as reader,
        ):
            yield reader


def _with_doubts(timing: Timing, boundaries: list[Boundary]) -> Timing:
    """Motion that runs into damage can pass for a dissolve, so that one counts as unreadable."""
    if not timing.unreadable:
        return timing
    times = [(span.start, span.end) for span in timing.unreadable]
    starts, ends = np.array(times).T
    for _, transition in boundaries:
        start, end = timing.edge_seconds[[transition.start_frame, transition.end_frame]]
        near = ends.searchsorted(start - _DOUBT_SECONDS)
        if transition.kind != "cut" and near < len(ends) and starts[near] < end + _DOUBT_SECONDS:
            times.append((min(start, starts[near]), max(end, ends[near])))
    return replace(timing, unreadable=merged(times))


def _segmentation(
    source: Source, timing: Timing, boundaries: list[Boundary], spans: list[tuple[int, int]] | None
) -> Segmentation:
    seconds = timing.edge_seconds
    last = len(seconds) - 1
    ends = [min(end, last) for _, end in spans] if spans else []
    ends = ends or [*(boundary.frame for boundary in boundaries), last]
    openings = dict(boundaries)
    shots = (
        Shot(float(seconds[start]), float(seconds[end]), start, end, openings.get(start))
        for start, end in pairwise([0, *ends])
    )
    result = Segmentation.of_shots(source_name(source), timing.frame_rate, shots, timing.unreadable)
    return replace(result, start_timecode=timing.start_timecode)


def _packed(timing: Timing, boundaries: list[Boundary]) -> Arrays:
    found = [(frame, asdict(transition)) for frame, transition in boundaries]
    rest = str(timing.frame_rate), [*map(asdict, timing.unreadable)], timing.start_timecode, found
    return {"seconds": timing.edge_seconds, "rest": np.frombuffer(json.dumps(rest).encode(), "u1")}


def _unpacked(stored: Arrays) -> tuple[Timing, list[Boundary]]:
    rate, unreadable, timecode, found = json.loads(stored["rest"].tobytes())
    spans = tuple(Span(**span) for span in unreadable)
    timing = Timing(Fraction(rate), stored["seconds"], spans, timecode)
    return timing, [Boundary(frame, Transition(**transition)) for frame, transition in found]


@remembered
def _detector_identity() -> str:
    return cache.digest(detector.WEIGHTS.read_bytes().hex())
