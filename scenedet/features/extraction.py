"""From a recording to its shots and their features: one decode, or none if they are cached."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from scenedet import bounds
from scenedet.features import cache
from scenedet.features.cached_json import cached_json
from scenedet.features.picture import keyframes
from scenedet.features.picture.descriptors import PictureFeatures
from scenedet.features.recording import Recording
from scenedet.features.skim import Skim, sampled_frames
from scenedet.features.sound.levels import band_levels, shot_sound
from scenedet.features.sound.voice import Voice
from scenedet.features.stored_shots import (
    as_shots,
    boundaries_in,
    boundary_rows,
    detector_identity,
    packed,
    unpacked,
)
from scenedet.features.video import Needs, VideoFeatures
from scenedet.media.decode.damage import merged
from scenedet.media.decode.frame_index import packet_index
from scenedet.media.frames import FrameBlock, PictureRequest
from scenedet.media.sparse import SparseReader
from scenedet.media.video import Timing
from scenedet.shots import detector
from scenedet.shots.clean import tone_ranges
from scenedet.shots.events import Boundary
from scenedet.shots.packets import cut_signs
from scenedet.timeline import Segmentation, Transition

Arrays = dict[str, NDArray]
_DOUBT_SECONDS, _MOST_SKIMMED_SHARE = 0.5, 0.5


def shot_features(
    recording: Recording, needs: Needs, spans: list[tuple[int, int]] | None = None
) -> tuple[VideoFeatures, Timing]:
    """Describe the shots that are detected, or those whose frame `spans` are given."""
    bounds.check_shots(len(spans or ()), recording.label)
    key = recording.identity, spans or detector_identity()
    pictures = PictureFeatures(needs, key, recording.device, recording.workers)
    entry = cache.entry("shots", *key)

    def loaded() -> tuple[Arrays, Arrays] | None:
        stored = cache.load(entry)
        arrays = pictures.cached() if needs.pictures or spans else {}
        return None if stored is None or arrays is None else (stored, arrays)

    if (found := loaded()) is None:
        with cache.locked(entry):
            if (found := loaded()) is None:  # Another process may have been at it.
                found = _decode(recording, pictures, spans)
                cache.store(entry, found[0])
    (timing, boundaries), arrays = unpacked(found[0]), found[1]
    shots = as_shots(recording.name, timing, boundaries, spans)
    video = _features(recording, shots, timing, pictures, arrays)
    if needs.sound and len(levels := video.sound_levels()):
        arrays["audio"] = shot_sound(levels, video.edge_seconds)
    return video, timing


def skimmed(recording: Recording, needs: Needs) -> Skim | None:
    """None where skimming would decode most of the video, or cannot give what the model needs."""
    if needs.keyframes or needs.sound:
        return None
    excerpt = recording.excerpt
    index = excerpt.index if excerpt else packet_index(recording.source)
    if not index or index.sizes is None or index.own_packets is None or index.key_packets is None:
        return None
    frames = excerpt.frames if excerpt else range(len(index.sizes))
    run_ups = (index.own_packets - index.key_packets)[frames.start : frames.stop]
    signs = cut_signs(index.sizes[frames.start : frames.stop], run_ups == 0)

    def look(spans: Sequence[range]) -> list[Boundary]:
        def found() -> Iterator[tuple[int, Transition]]:
            with recording.opened(SparseReader, index, frames) as reader:
                for span, blocks in zip(spans, reader.stretches(spans), strict=True):
                    yield from detector.transitions_in(blocks, span.start)

        entry = cache.entry("looks", recording.identity, detector_identity(), spans)
        return boundaries_in(cached_json(entry, lambda: boundary_rows(found())))

    with recording.opened(SparseReader, index, frames) as reader:
        timing = reader.timing()
        samples = sampled_frames(timing.edge_seconds, run_ups == 0, signs)
        keys = samples - run_ups[samples]
        decoded = run_ups[samples][np.diff(keys, append=np.inf) > 0].sum()
        if len(samples) < 2 or decoded > _MOST_SKIMMED_SHARE * len(frames):
            return None
        key = recording.identity, "skim", cache.digest(samples.tolist())
        pictures = PictureFeatures(needs.for_skimming, key, recording.device, recording.workers)
        if (arrays := pictures.cached()) is None:
            shown = reader.pictures(samples, pictures.backbone.size)
            arrays = pictures.extract((picture, [picture]) for picture in shown)
    whole = as_shots(recording.name, timing, [], None)
    return Skim(_features(recording, whole, timing, pictures, arrays), samples, signs, look)


def _features(
    recording: Recording,
    shots: Segmentation,
    timing: Timing,
    pictures: PictureFeatures,
    arrays: Arrays,
) -> VideoFeatures:
    return VideoFeatures(
        shots,
        arrays,
        pictures.embedding_name,
        pictures.keyframes,
        recording.words if pictures.needs.words else None,
        timing.edge_seconds,
        partial(recording.sound.measured, band_levels),
        Voice(recording.sound),
    )


def watch_shots(
    recording: Recording, request: PictureRequest, watch: Callable[[FrameBlock], None]
) -> tuple[Segmentation, Timing]:
    """Detect and cache the shots in a pass that shows every block to `watch`."""
    with recording.pictures() as reader:
        boundaries = detector.find_transitions(reader, request, watch)
    timing = _with_doubts(reader.timing(), boundaries)
    entry = cache.entry("shots", recording.identity, detector_identity())
    cache.store(entry, packed(timing, boundaries))
    return as_shots(recording.name, timing, boundaries, None), timing


def frame_tones(recording: Recording) -> NDArray:
    """The `tone_ranges` of all frames, measured in the pass that finds the shots."""

    def measured() -> Arrays:
        tones: list[NDArray] = []
        watch_shots(recording, PictureRequest(), lambda b: tones.append(tone_ranges(b.thumbnails)))
        return {"tones": np.concatenate(tones)}

    return cache.cached(cache.entry("tones", recording.identity), measured)["tones"]


def _decode(
    recording: Recording, pictures: PictureFeatures, spans: list[tuple[int, int]] | None
) -> tuple[Arrays, Arrays]:
    sampling = pictures.backbone.size, pictures.backbone.frames_per_shot
    boundaries: list[Boundary] = []
    with recording.pictures() as reader:
        if spans:
            arrays = pictures.extract(keyframes.of_known_shots(reader, spans, *sampling))
        elif pictures.needs.pictures:
            arrays = pictures.extract(keyframes.of_detected_shots(reader, boundaries, *sampling))
        else:
            arrays, boundaries = {}, detector.find_transitions(reader)
    return packed(_with_doubts(reader.timing(), boundaries), boundaries), arrays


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
