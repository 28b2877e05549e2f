"""Section 4.2.3: who speaks in each second. Music and noise count as speakers of their own."""

import numpy as np
from numpy.typing import NDArray

from scenedet.features.news.seconds import by_falling_share, evenly
from scenedet.features.news.sound.frames import FRAMES_PER_SECOND
from scenedet.features.news.sound.speaker_changes import change_points, gaussians, moments
from scenedet.features.news.sound.speaker_clusters import BackgroundModel, bic_clusters, recombined

_BLOCK_FRAMES = 8  # a fifth of a second: the step at which speakers can change
# Clustering is quadratic, so it takes five minutes at a time and remembers so many speakers.
_PART_BLOCKS, _MOST_REMEMBERED = 1500, 100
_SWITCH_COST = 60.0  # in log likelihood


def speaker_of_seconds(cepstra: NDArray, quiet: NDArray) -> NDArray[np.int32]:
    """0 for whoever speaks most, and so on; -1 in a second without sound."""
    of_frames = np.full(len(quiet) + -len(quiet) % FRAMES_PER_SECOND, -1)
    heard = np.flatnonzero(~quiet)
    heard = heard[: len(heard) - len(heard) % _BLOCK_FRAMES]
    if len(heard):
        voiced = cepstra[heard]
        sample = evenly(voiced, 100_000)
        voiced -= sample.mean(0)
        voiced /= sample.std(0) + 0.05
        of_frames[heard] = _speakers(voiced).repeat(_BLOCK_FRAMES)
    seconds = of_frames.reshape(-1, FRAMES_PER_SECOND)
    votes = (seconds[:, :, None] == seconds[:, None]).sum(2) * (seconds >= 0)
    return by_falling_share(seconds[np.arange(len(seconds)), votes.argmax(1)])


def _speakers(voiced: NDArray) -> NDArray:
    """A label for each block."""
    background = BackgroundModel(voiced)
    blocks = voiced.reshape(-1, _BLOCK_FRAMES, voiced.shape[1])
    labels: list[NDArray] = []
    remembered: dict[int, NDArray] = {}
    speaker_of: list[int] = []  # for each cluster so far
    for part in np.array_split(blocks, -(-len(blocks) // _PART_BLOCKS)):
        local = _clustered(part)
        labels.append(local + len(speaker_of))
        for cluster in range(local.max() + 1):
            frames = part[local == cluster].reshape(-1, voiced.shape[1])
            remembered[len(speaker_of)] = background.statistics(frames)
            speaker_of.append(len(speaker_of))
        names, statistics = np.array(list(remembered)), np.stack(list(remembered.values()))
        groups = recombined(statistics)
        renamed = {int(n): int(names[groups == g][0]) for n, g in zip(names, groups, strict=True)}
        speaker_of = [renamed.get(speaker, speaker) for speaker in speaker_of]
        joined = [(int(names[groups == g][0]), statistics[groups == g].sum(0)) for g in set(groups)]
        remembered = dict(sorted(joined, key=lambda pair: -pair[1][:, 0].sum())[:_MOST_REMEMBERED])
    return np.array(speaker_of)[np.concatenate(labels)]


def _clustered(blocks: NDArray) -> NDArray:
    """Changes, BIC clustering and Viterbi resegmentation. Labels count from 0."""
    sums = moments(blocks)
    segments = np.add.reduceat(sums, [0, *change_points(sums)])
    of_segments = bic_clusters(segments)
    clusters = np.stack([segments[of_segments == k].sum(0) for k in range(of_segments.max() + 1)])
    return np.unique(viterbi(_log_likelihoods(sums, clusters)), return_inverse=True)[1]


def _log_likelihoods(sums: NDArray, clusters: NDArray) -> NDArray:
    """Of each block under each cluster's Gaussian, but for a constant."""
    means, covariances = gaussians(clusters)
    centring = np.concatenate([-means[..., None], 0 * covariances + np.eye(means.shape[1])], 2)
    forms = centring.swapaxes(1, 2) @ np.linalg.inv(covariances) @ centring
    forms[:, 0, 0] += np.linalg.slogdet(covariances)[1]
    return -sums.reshape(len(sums), -1) @ forms.reshape(len(forms), -1).T / 2


def viterbi(scores: NDArray, switch_cost: float = _SWITCH_COST) -> NDArray:
    """The best path through (steps, states), where each change of state has one cost."""
    totals = scores.copy()
    for step in range(1, len(totals)):
        totals[step] += np.maximum(totals[step - 1], totals[step - 1].max() - switch_cost)
    path = totals.argmax(1)
    for step in range(len(totals) - 2, -1, -1):
        if totals[step, path[step + 1]] >= totals[step, path[step]] - switch_cost:
            path[step] = path[step + 1]
    return path
