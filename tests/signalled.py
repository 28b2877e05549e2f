"""Programmes of generated signals, cheap enough for hundreds of boundaries.

`anchor` comes at a boundary and `silence` a second before it. Each misses one boundary in ten, and
has as many false alarms as there are boundaries, so alone it gets an F1 of 0.62. So it is with
`screen_text`, which is late on one channel and early on the other. `speaker` is noise.
"""

import numpy as np

from scenedet.data.spoken_corpus import SpokenCorpus
from scenedet.features.programme import Programme
from scenedet.tasks import STORIES

FEATURES = ["anchor", "silence", "screen_text", "speaker"]
OVERRIDES = (
    *("data=news_captions", "data._target_=tests.signalled.Signalled", "~data.red_hen"),
    f"model.segmenter.features=[{','.join(FEATURES)}]",
)
_STORIES, _DELAYS = 20, {"north": 5, "coast": -4}


class Signalled(SpokenCorpus):
    name, task = "signalled", STORIES
    folds = 1

    def find_names(self):
        return [f"{channel}_{number}" for channel in _DELAYS for number in range(6)]

    def split(self, fold, seed):
        return self.testing_on([name for name in self.names if name[-1] in "45"], seed)

    def channel(self, name):
        return name[:-2]

    def boundaries(self, name, programme):
        return np.random.default_rng([*name.encode()]).integers(30, 50, _STORIES).cumsum() + 0.5

    def programme(self, name, needs):
        starts = self.boundaries(name, None).astype(int)
        rng, seconds = np.random.default_rng([1, *name.encode()]), starts[-1] + 30
        signals = {"speaker": rng.integers(2, size=seconds).astype("f")}
        for cue, delay in (("anchor", 0), ("silence", -1), ("screen_text", _DELAYS[name[:-2]])):
            false_alarms = starts + rng.integers(11, 24, _STORIES)
            signals[cue] = np.zeros(seconds, "f")
            signals[cue][[*rng.permutation(starts)[_STORIES // 10 :] + delay, *false_alarms]] = 1
        return Programme(name, seconds, signals, channel=self.channel(name))
