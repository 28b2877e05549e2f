"""Wrote the folder `0.2.0`, from generated data alone. It runs with that version on the path:

PYTHONPATH=CHECKOUT_OF_66e887d python write.py 0.2.0
"""

import os
import shutil
import sys
import zlib
from dataclasses import replace
from itertools import permutations
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
from safetensors.numpy import save_file
from scenedet.data.news_captions import NewsCaptions
from scenedet.training.gather import gather

import scenedet
from scenedet.data.demo import Demo
from scenedet.features.news.signals import PICTURE_SIGNALS, SOUND_SIGNALS
from scenedet.formats import json_file
from scenedet.models import news_classifiers
from scenedet.models.store import load_model
from scenedet.training.configs import composed, new_corpus
from scenedet.training.train import train
from tests import bulletins, footage

S, BRIEF = "model.segmenter", "trainer.max_epochs=1 model.batches.batches_per_epoch=20"
FOREST = f"news_forest {S}.context=gaussian_7 {S}.features=[anchor,silence,transition_words]"
OF_SCENES = {
    "boundary": f"boundary {S}.members=1 {BRIEF}",
    "siamese": f"siamese {S}.visual_size=8 {S}.output_size=8 {S}.visual_weight=1 {BRIEF}",
    "sequential": "sequential backbone=alexnet",
    **{kind: kind for kind in ("colour_spectral", "colour_alignment", "transition_graph")},
    **{kind: kind for kind in ("periodic", "longest_shots")},
}
OF_STORIES = {
    "news_forest": f"{FOREST} +{S}.options.n_estimators=3",
    "news_forest_sgd": f"{FOREST} {S}.classifier=perceptron +{S}.options.solver=sgd",
    "news_forest_ball_tree": f"{FOREST} {S}.classifier=neighbours +{S}.options.algorithm=ball_tree",
    "news_net": f"news_net {S}.members=1 {S}.width=4 {BRIEF} {S}.features=[shots,face,anchor,junk,"
    "activity,logo,screen_text,cluster,silence,speaker,transition_words,cue_phrases,pauses]",
    **{kind: kind for kind in ("news_text_tiling", "news_anchor", "news_periodic")},
}


def with_signals(corpus, name, needs, of_words=NewsCaptions.programme):
    programme, rng = of_words(corpus, name, needs), np.random.default_rng(zlib.crc32(name.encode()))
    signals = {n: rng.integers(3, size=len(programme)) for n in (*PICTURE_SIGNALS, *SOUND_SIGNALS)}
    for cue in ("anchor", "silence"):
        signals[cue] = rng.uniform(0, 0.6, len(programme))
        signals[cue][np.array(corpus.boundaries(name, programme), int)] = 1
    return replace(programme, signals={n: s.astype(np.float32) for n, s in signals.items()})


out = Path(sys.argv[1]).resolve()
os.chdir(mkdtemp())
NewsCaptions.programme = with_signals
news_classifiers._TRUSTED += [  # That version saved these, and then would not load them.
    "sklearn.neural_network._stochastic_optimizers.SGDOptimizer",
    "sklearn.metrics._dist_metrics.EuclideanDistance64",
    "sklearn.neighbors._ball_tree.BallTree",
]
footage.write_feature_set(Path("data/ovsd"), scenes=4)
orders = permutations(bulletins.STORIES)
for name in ("2001/ABC_1", "2001/XYZ_1", "2002/ABC_2", "2002/ABC_3", "2002/XYZ_2"):
    cues, _ = bulletins.cues(next(orders), mark=">>>")
    bulletins.write_srt(Path(f"data/news_captions/{name}.srt"), cues)

for data, models in (("ovsd", OF_SCENES), ("news_captions", OF_STORIES)):
    for name, settings in models.items():
        config = composed("train", *f"data={data} output_dir={name} model={settings}".split())
        tested = next(iter(train(config)["videos"]))
        folder = shutil.copytree(f"{name}/model", out / "models" / name)
        if name in ("sequential", "periodic", "news_text_tiling", "news_periodic"):
            others = shutil.ignore_patterns("model", "predictions", "packages.txt")
            shutil.copytree(name, out / "runs" / name, ignore=others)
        if data == "ovsd":
            shutil.copy(f"{name}/predictions/{tested}.json", folder / "result.json")
            continue
        model = load_model(name).segmenter
        programme = new_corpus(config.data, None).load(tested, model.needs).features
        np.save(folder / "evidence.npy", model.evidence(programme))

arrays = {"embedding": "made", "hue": "hue"}
save_file(
    {k: np.load(f"data/ovsd/features/{v}/film0.npy") for k, v in arrays.items()},
    out / "film.safetensors",
)
save_file(dict(programme.signals), out / "bulletin.safetensors")
shutil.copy("data/news_captions/2001/ABC_1.srt", out / "bulletin.srt")
(out / "runs" / "gathered.txt").write_text(gather([out / "runs"]) + "\n", "utf-8")

film = Demo(Path("demo"), videos=1, scenes=3, frame_rate=10).root / "videos" / "demo_0.mp4"
for result in (
    scenedet.detect_shots(film),
    scenedet.detect_scenes(film),
    scenedet.detect_stories(out / "bulletin.srt"),
):
    json_file.write(result, out / "results" / f"{result.task}.json")
