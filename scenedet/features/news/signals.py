"""A programme's picture and sound features: from one pass over it, or from the cache."""

import logging
from collections.abc import Iterable

from numpy.typing import NDArray

from scenedet.features import cache
from scenedet.features.extraction import Extractor
from scenedet.features.news.region import Logo, Region
from scenedet.features.programme import Programme
from scenedet.features.video import Needs
from scenedet.media.source import Source, source_name
from scenedet.media.transcript import Transcript
from scenedet.media.video import Progress, Timing
from scenedet.timeline import Segmentation

log = logging.getLogger(__name__)
PICTURE_SIGNALS = (
    *("cut", "gradual", "face", "anchor", "junk", "black", "bars"),
    *("activity", "logo", "screen_text", "cluster"),
)
SOUND_SIGNALS = ("silence", "speaker")
_REVISION = 1  # raised when a feature's values change


def programme_of(
    source: Source,
    transcript: Transcript | None = None,
    channel: str = "",
    *,
    workers: int | None = None,
    progress: Progress | None = None,
    logo: Logo | Region | None = None,
) -> Programme:
    """Its signals lack `logo` if it has none, and all of the picture or sound that it lacks.

    `logo` is the channel's logo, or the region in which to look for this programme's.
    """
    extractor = Extractor(workers=workers, progress=progress)
    arrays = _measured(source, extractor)
    signals = _signals(source, arrays, logo)
    shots, timing = _shots(source, arrays, extractor)
    duration, frames = float(arrays["duration"][0]), timing.edge_seconds if timing else None
    return Programme(source_name(source), duration, signals, transcript, channel, shots, frames)


def programme_signals(
    source: Source,
    *,
    workers: int | None = None,
    progress: Progress | None = None,
    logo: Logo | Region | None = None,
) -> tuple[dict[str, NDArray], Segmentation | None, Timing | None]:
    """The signals of `programme_of`, with the shots and timing of the picture if there is one."""
    extractor = Extractor(workers=workers, progress=progress)
    arrays = _measured(source, extractor)
    return _signals(source, arrays, logo), *_shots(source, arrays, extractor)


def channel_logo(sources: Iterable[Source]) -> Logo | None:
    """The logo that the programmes of one channel share, if there is one."""
    from scenedet.features.news.picture.logo import learn_logo

    measured = (_measured(source, Extractor()) for source in sources)
    return learn_logo(arrays["edge_maps"] for arrays in measured if "edge_maps" in arrays)


def _measured(source: Source, extractor: Extractor) -> dict[str, NDArray]:
    def measured() -> dict[str, NDArray]:
        from scenedet.features.news.measuring import measure

        return measure(source, extractor)

    return cache.cached(cache.entry("news", _REVISION, cache.file_identity(source)), measured)


def _signals(
    source: Source, arrays: dict[str, NDArray], known: Logo | Region | None
) -> dict[str, NDArray]:
    if known and "edge_maps" in arrays:
        from scenedet.features.news.picture.logo import logo_signal

        logo = logo_signal(arrays["edge_maps"], arrays["edge_map_of_second"], known)
        arrays = {name: values for name, values in arrays.items() if name != "logo"} | logo
    if "edge_maps" in arrays and "logo" not in arrays:
        log.info(
            "%s shows no logo%s", source_name(source), " where its channel has it" * bool(known)
        )
    return {name: arrays[name] for name in (*PICTURE_SIGNALS, *SOUND_SIGNALS) if name in arrays}


def _shots(
    source: Source, arrays: dict[str, NDArray], extractor: Extractor
) -> tuple[Segmentation | None, Timing | None]:
    if "cut" not in arrays:
        return None, None
    video, timing = extractor.features(source, Needs())
    return video.shots, timing
