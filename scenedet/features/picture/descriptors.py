"""Turn a stream of shots' pictures into features, while the stream is still being decoded."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scenedet.features import cache
from scenedet.features.backbone import Backbone
from scenedet.features.picture import colour
from scenedet.features.picture.embedding import embedder
from scenedet.features.picture.keyframes import ShotPictures
from scenedet.features.video import Needs
from scenedet.media.keyframes import write_keyframes
from scenedet.media.video import allowed_cores

_BATCH_SHOTS = 2
_MOST_WAITING_BATCHES = 256


@dataclass(frozen=True)
class PictureFeatures:
    """The colour, embedding and keyframes of one set of shots, which `key` identifies."""

    needs: Needs
    key: tuple[object, ...]
    device: str = "auto"
    workers: int | None = None

    @property
    def backbone(self) -> Backbone:
        return self.needs.network

    @property
    def embedding_name(self) -> str | None:
        return self.backbone.label if self.needs.embedding else None

    @property
    def keyframes(self) -> Path | None:
        return self._entry("keyframes", ".mp4") if self.needs.keyframes else None

    def cached(self) -> dict[str, NDArray] | None:
        if self.keyframes and not self.keyframes.exists():
            return None
        if self.keyframes:
            cache.note_used(self.keyframes)
        return cache.load(self._arrays_entry)

    def extract(self, shots: Iterable[ShotPictures]) -> dict[str, NDArray]:
        pool = ThreadPoolExecutor(self.workers or allowed_cores())
        jobs: list[Future[dict[str, NDArray]]] = []

        def submitted() -> Iterator[ShotPictures]:
            remaining = ((m.without_bars(), [p.without_bars() for p in ps]) for m, ps in shots)
            while batch := list(islice(remaining, _BATCH_SHOTS)):
                jobs.append(pool.submit(self._described, batch))
                if len(jobs) > _MOST_WAITING_BATCHES:
                    jobs[-_MOST_WAITING_BATCHES].result()
                if jobs[0].done():
                    jobs[0].result()  # A network that cannot load should not wait for the end.
                yield from batch

        try:
            if self.needs.embedding:
                pool.submit(embedder, self.backbone, self.device)
            if self.keyframes:
                size, crop = self.backbone.size, self.backbone.crop
                write_keyframes(self.keyframes, (p.rgb(*size, crop=crop) for p, _ in submitted()))
                cache.note_stored(self.keyframes)
            else:
                deque(submitted(), maxlen=0)
            batches = [job.result() for job in jobs]
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        arrays = {name: np.concatenate([b.pop(name) for b in batches]) for name in [*batches[0]]}
        cache.store(self._arrays_entry, arrays)
        return arrays

    def _described(self, shots: list[ShotPictures]) -> dict[str, NDArray]:
        middles = [middle.pixels() for middle, _ in shots]
        arrays = {
            "hue": np.stack([colour.hue_histogram(picture) for picture in middles]),
            "rgb": np.stack([colour.rgb_histogram(picture) for picture in middles]),
            "palette": np.stack(
                [
                    np.mean([colour.palette(p.pixels()) for p in (middle, *spread)], 0)
                    for middle, spread in shots
                ]
            ),
        }
        if self.needs.embedding:
            backbone = self.backbone
            pictures = [p.rgb(*backbone.size, crop=backbone.crop) for _, ps in shots for p in ps]
            embedded = embedder(backbone, self.device)(np.stack(pictures))
            arrays["embedding"] = embedded.reshape(len(shots), len(shots[0][1]), -1).mean(1)
        return arrays

    @property
    def _arrays_entry(self) -> Path:
        return self._entry("embedded" if self.needs.embedding else "colour", ".safetensors")

    def _entry(self, kind: str, suffix: str) -> Path:
        network = self.backbone.network_key if kind == "embedded" else None
        return cache.entry(kind, *self.key, self.backbone.label, network, suffix=suffix)
