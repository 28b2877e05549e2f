"""Section 4.1.5: the channel's logo, learned without labels, and whether each second shows it.

The paper takes the pixels whose colour varies least. Black bars and a studio's set vary even less,
and a translucent logo varies with what is behind it. So we take the edges that vary least from one
view to the next: a set is left behind, bars are straight lines, and translucent edges stay.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from scenedet.features.news.region import Logo, Region
from scenedet.features.news.seconds import evenly

_WIDTH, _HEIGHT = 160, 90
_SHAPE = 4, _HEIGHT, _WIDTH  # brighter to the right, to the left, downwards, upwards
_EDGE = 4  # grey levels
_MOST_PICTURES = 500
_SAME_VIEW = 0.3  # the share of their edges that two pictures of one view have in common
_LEAST_SURVIVAL, _LEAST_SPREADS = 0.25, 5  # above what chance gives
_FEW = 6  # changes of view, which show nothing
_LEAST_EDGES, _LEAST_EACH_WAY = 30, 3
_MOST_WIDTH, _MOST_HEIGHT = 0.4, 0.3
_LINE = 0.45  # of the picture's side: an edge so long is a bar's or a banner's
_SHOWN = 0.25  # of the logo's edges
_LEAST_TIME = 0.1  # of a programme; with less it goes without its channel's logo
_FILTER_SECONDS = 5


def edge_map(grey: Image.Image) -> NDArray[np.uint8]:
    """Where the picture gets brighter in each of four directions, a bit each."""
    small = np.asarray(grey.resize((_WIDTH, _HEIGHT), Image.Resampling.BOX), np.int16)
    edges = np.zeros(_SHAPE, bool)
    across, down = np.diff(small, axis=1), np.diff(small, axis=0)
    edges[0, :, 1:], edges[1, :, 1:] = across > _EDGE, across < -_EDGE
    edges[2, 1:], edges[3, 1:] = down > _EDGE, down < -_EDGE
    return np.packbits(edges)


def learn_logo(programmes: Iterable[NDArray], region: Region | None = None) -> Logo | None:
    """From the edge maps of one or more programmes of a channel. None if they show no logo."""
    survival = _survival(programmes)
    survival[:2, :, (survival[:2] > 0).mean(1).max(0) > _LINE] = 0
    survival[2:, (survival[2:] > 0).mean(2).max(0) > _LINE] = 0
    if region:
        x, y = (np.arange(_WIDTH) + 0.5) / _WIDTH, (np.arange(_HEIGHT)[:, None] + 0.5) / _HEIGHT
        survival *= (region.left < x) & (x < region.right) & (region.top < y) & (y < region.bottom)
    labels, _ = ndimage.label(ndimage.binary_dilation(survival.any(0), np.ones((3, 5))))
    found = []
    for label, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
        own = survival * (labels == label)
        strength = np.sort(own, None)[-_LEAST_EDGES]
        edges = own > 0.6 * strength
        box = Region(
            columns.start / _WIDTH, rows.start / _HEIGHT, columns.stop / _WIDTH, rows.stop / _HEIGHT
        )
        is_small = box.right - box.left <= _MOST_WIDTH and box.bottom - box.top <= _MOST_HEIGHT
        if strength and is_small and edges.sum((1, 2)).min() >= _LEAST_EACH_WAY:
            found.append((strength, Logo(np.packbits(edges), box)))
    return max(found, key=lambda scored: scored[0])[1] if found else None


def logo_presence(edge_maps: NDArray, logo: Logo) -> NDArray[np.bool_]:
    """Whether each picture has the logo's edges. Clutter has their opposites as often."""

    def count(edges: NDArray) -> NDArray:
        used = np.flatnonzero(edges)
        return np.bitwise_count(edge_maps[:, used] & edges[used]).sum(1, int)

    opposites = logo.edges.reshape(4, -1)[[1, 0, 3, 2]].ravel()
    return count(logo.edges) - count(opposites) > _SHOWN * np.bitwise_count(logo.edges).sum()


def logo_signal(
    edge_maps: NDArray, of_second: NDArray, known: Logo | Region | None = None
) -> dict[str, NDArray]:
    """`logo`, as 1 or 0 a second, if there is one. A median bridges moments when it is hidden."""
    logo = known if isinstance(known, Logo) else learn_logo([edge_maps], known)
    if logo is None:
        return {}
    shown = logo_presence(edge_maps, logo)[of_second].astype(np.float32)
    shown = ndimage.median_filter(shown, _FILTER_SECONDS, mode="mirror")
    return {"logo": shown} if shown.mean() >= _LEAST_TIME else {}


def _survival(programmes: Iterable[NDArray]) -> NDArray:
    """For each edge, the share of changes of view that it outlasts, or 0 if chance explains it.

    Views far apart must share it too, as scenery can outlast a few changes in a row.
    """
    near, far, changes = np.zeros(_SHAPE), np.zeros(_SHAPE), 0
    for edge_maps in programmes:
        views = _views(evenly(edge_maps, _MOST_PICTURES))
        if len(views) > 2:
            for counts, apart in ((near, 1), (far, len(views) // 3)):
                counts += np.unpackbits(views & np.roll(views, apart, 0), 1).sum(0).reshape(_SHAPE)
            changes += len(views)

    def lasting(counts: NDArray, share: float) -> NDArray:
        chance = counts.mean()
        return counts > max(share * changes, chance + _LEAST_SPREADS * np.sqrt(chance), _FEW)

    is_lasting = lasting(near, _LEAST_SURVIVAL) & lasting(far, _LEAST_SURVIVAL**2)
    return near * is_lasting / max(changes, 1)


def _views(edge_maps: NDArray) -> NDArray:
    """The pictures unlike all before them, so that a set counts once however often it returns."""
    words = np.ascontiguousarray(edge_maps).view(np.uint64)
    sizes = np.bitwise_count(words).sum(1)
    kept: list[int] = []
    for index in np.flatnonzero(sizes):
        shared = np.bitwise_count(words[kept] & words[index]).sum(1)
        if (shared < _SAME_VIEW * (sizes[kept] + sizes[index] - shared)).all():
            kept.append(int(index))
    return edge_maps[kept]
