"""Which videos train, validate and test."""

from dataclasses import dataclass

import numpy as np

from scenedet.errors import ScenedetError


@dataclass(frozen=True)
class Split:
    training: list[str]
    validation: list[str]
    test: list[str]


def leave_out(names: list[str], test: list[str], validation_count: int, seed: int) -> Split:
    """Validation videos are drawn from the rest, of which at least one stays for training."""
    places = {name: place for place, name in enumerate(names)}
    seeds = [seed, *map(places.pop, test)]
    rest = list(places)
    if not rest:
        raise ScenedetError(f"leaving out {', '.join(test)} leaves no video to train on")
    order = np.random.default_rng(seeds).permutation(len(rest))
    validation = {rest[index] for index in order[: min(validation_count, len(rest) - 1)]}
    return Split([name for name in rest if name not in validation], sorted(validation), test)


def chosen_folds(fold: object, count: int) -> list[int | None]:
    """From the `fold` setting. None stands for training on everything and testing on nothing."""
    if fold == "all":
        return list(range(count))
    if fold in ("none", None):
        return [None]
    if type(fold) is not int or not 0 <= fold < count:
        raise ScenedetError(f"fold must be 0 to {count - 1}, all or none, not {fold}")
    return [fold]
