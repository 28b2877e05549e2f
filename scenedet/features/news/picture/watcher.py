"""Measure a programme's picture while it is decoded: every frame, and one picture a second."""

from collections import defaultdict
from collections.abc import Set
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from scenedet.features.news.picture import logo, screen_text
from scenedet.features.news.picture.activity import changed_share
from scenedet.features.news.picture.anchor import anchor_confidence, has_centred_face
from scenedet.features.news.picture.clusters import visual_clusters
from scenedet.features.news.picture.faces import find_faces
from scenedet.features.news.picture.histogram import hsv_histogram
from scenedet.features.news.picture.junk import junk_frames
from scenedet.features.news.picture.transitions import transition_flags
from scenedet.features.news.seconds import nearest, per_second
from scenedet.media.frames import FrameBlock, Picture, PictureRequest
from scenedet.media.video import Timing
from scenedet.timeline import Segmentation

_SHORT_SIDE, _MOST_ELONGATION = 216, 3
_EACH_SECOND = PictureRequest(width=480, height=288, every_second=True)
_OF_PICTURES = {"face", "anchor", "screen_text", "cluster", "logo"}


class Watcher:
    """Call it with each block of frames, then ask for the `signals` that are `wanted`."""

    def __init__(self, wanted: Set[str]) -> None:
        self._wanted = wanted
        self.request = _EACH_SECOND if wanted & _OF_PICTURES else PictureRequest()
        self._of_frames: dict[str, list[NDArray]] = defaultdict(list)
        self._of_pictures: dict[str, list[Any]] = defaultdict(list)
        self._edge_maps = bytearray()  # the bulk of the memory, which a list would hold twice
        self._size: tuple[int, int] | None = None
        self._thumbnail: NDArray | None = None
        self._strokes: NDArray | None = None

    def __call__(self, block: FrameBlock) -> None:
        frames = block.thumbnails
        previous = frames[0] if self._thumbnail is None else self._thumbnail
        measured = junk_frames(frames)
        if "activity" in self._wanted:
            measured["activity"] = changed_share(frames, previous)
        for name, values in measured.items():
            self._of_frames[name].append(values)
        self._thumbnail = frames[-1]
        for frame, picture in sorted(block.pictures.items()):
            for name, value in (self._measured(picture) | {"frame": frame}).items():
                self._of_pictures[name].append(value)

    def signals(self, shots: Segmentation, timing: Timing) -> dict[str, NDArray]:
        """A row a second, and under `edge_maps` what the logo is learned from."""
        edges = timing.edge_seconds
        count = max(int(np.ceil(edges[-1])), 1)
        signals = transition_flags(shots, edges, count)
        for name, blocks in self._of_frames.items():
            signals[name] = per_second(np.concatenate(blocks), edges, count, most=name == "junk")
        for span in timing.unreadable:  # the paper's transmission errors
            signals["junk"][int(span.start) : int(np.ceil(span.end))] = 1

        signals = {name: values.astype(np.float32) for name, values in signals.items()}
        return signals | (self._picture_signals(shots, edges, count) if self._of_pictures else {})

    def _picture_signals(
        self, shots: Segmentation, edge_seconds: NDArray, count: int
    ) -> dict[str, NDArray]:
        pictures = {name: np.array(values) for name, values in self._of_pictures.items()}
        if (text := pictures.get("screen_text")) is not None:
            text[:-1] = np.maximum(text[:-1], text[1:])  # It is measured between two pictures.
        chosen = nearest(pictures["frame"], edge_seconds, count)
        of = {name: values[chosen] for name, values in pictures.items()}
        signals = {name: of[name].astype(np.float32) for name in {"face", "screen_text"} & {*of}}
        if "anchor" in self._wanted:
            shot = np.searchsorted([shot.start_frame for shot in shots.shots], of["frame"], "right")
            anchor = anchor_confidence(of["histogram"], of["centred"], shot)
            signals["anchor"] = anchor.astype(np.float32)
        if "cluster" in self._wanted:
            signals["cluster"] = visual_clusters(of["histogram"])
        if "logo" in self._wanted:
            maps = np.frombuffer(self._edge_maps, np.uint8).reshape(len(pictures["frame"]), -1)
            signals |= {"edge_maps": maps, "edge_map_of_second": chosen}
            signals |= logo.logo_signal(maps, chosen)
        return signals

    def _measured(self, picture: Picture) -> dict[str, Any]:
        aspect = min(max(picture.aspect, 1 / _MOST_ELONGATION), _MOST_ELONGATION)
        if self._size is None:  # One size throughout, as pictures are compared.
            short = min(_SHORT_SIDE, picture.frame.width, picture.frame.height)
            self._size = round(short * max(aspect, 1)), round(short / min(aspect, 1))
        grey = Image.fromarray(picture.rgb(*self._size)).convert("L")
        measured: dict[str, Any] = {}
        if self._wanted & {"face", "anchor"}:
            faces = find_faces(grey, aspect)
            measured |= {"face": len(faces), "centred": has_centred_face(faces)}
        if self._wanted & {"anchor", "cluster"}:
            measured["histogram"] = hsv_histogram(picture.without_bars().rgb(96, 54))
        if "screen_text" in self._wanted:
            earlier, self._strokes = self._strokes, screen_text.strokes(np.asarray(grey))
            boxes = [] if earlier is None else screen_text.text_boxes(earlier, self._strokes)
            measured["screen_text"] = screen_text.text_likeliness(boxes, grey.width)
        if "logo" in self._wanted:
            self._edge_maps += logo.edge_map(grey).tobytes()
        return measured
