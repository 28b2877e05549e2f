"""Tune the writer on people's titles: a low-rank change to each of its matrices (LoRA)."""

import logging
import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from transformers import AutoTokenizer, T5ForConditionalGeneration

from scenedet.data.datasets.titled import TitledProgramme
from scenedet.features.hub import model_folder
from scenedet.models.titles.candidates import candidates
from scenedet.models.titles.passage import Passage
from scenedet.models.titles.prompts import prompt
from scenedet.models.titles.salience import stem
from scenedet.models.titles.titler import PhraseTitler, distinctive
from scenedet.models.titles.writer import FILES, NAME
from scenedet.tasks import CHAPTERS

Lesson = tuple[str, str]
# AMI's titles come from a fixed list. The other two show how the writer does on a new show.
_UNTAUGHT = ("3b1b", "ami", "devtools")
_PLAIN_TITLE = re.compile(r"(sponsor: )?([\w'&,./+-]+ ){0,8}[\w'+]+\??")
_LEAST_SAID_SHARE = 0.5
_RANK, _GAIN = 8, 8.0
_BATCH, _SORTED_LESSONS, _LEARNING_RATE, _WARM_UP_STEPS = 8, 128, 2e-3, 20
log = logging.getLogger(__name__)


def lessons(programme: TitledProgramme, titler: PhraseTitler) -> Iterator[Lesson]:
    """Prompts with their titles. One that its prompt does not bear out would teach inventing."""
    is_taught = programme.task is CHAPTERS and programme.source not in _UNTAUGHT
    if not (is_taught and programme.language == "en" and any(programme.titles)):
        return
    passages = titler.lexicons.passages(programme.texts)
    lexicon, chances = passages[0].lexicon, distinctive(titler.salience(passages, False))
    for passage, own, given in zip(passages, chances, programme.titles, strict=True):
        title = (given or "").lower().replace("\u2019", "'").rstrip(".!")
        if _PLAIN_TITLE.fullmatch(title):
            text = prompt(passage, own, candidates(passage, own, False))
            wanted, said = ({*map(stem, Passage.of(t, lexicon).content)} for t in (title, text))
            if wanted and len(wanted & said) >= _LEAST_SAID_SHARE * len(wanted):
                yield text, title


class _Adapted(nn.Module):
    """T5's matrices differ tenfold in size, so each one's change is in proportion to it."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.weight, self.gain = linear.weight, _GAIN * float(linear.weight.std())
        self.down = nn.Parameter(torch.randn(_RANK, linear.in_features) / linear.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(linear.out_features, _RANK))

    def forward(self, x: Tensor) -> Tensor:
        return nn.functional.linear(x, self.weight) + x @ self.down.T @ (self.gain * self.up).T


def tuned_changes(taught: Sequence[Lesson]) -> dict[str, NDArray]:
    """After one pass. The matrix `NAME.weight` gains the product of `NAME.up` and `NAME.down`."""
    torch.manual_seed(0)
    folder = model_folder(NAME, *FILES)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model: Any = T5ForConditionalGeneration.from_pretrained(folder)
    model.requires_grad_(False)
    adapted = {
        name: _Adapted(layer)
        for name, layer in model.named_modules()
        if isinstance(layer, nn.Linear) and ".block." in name
    }
    for name, layer in adapted.items():
        model.set_submodule(name, layer)
    trained = [each for each in model.parameters() if each.requires_grad]
    optimiser = torch.optim.AdamW(trained, _LEARNING_RATE, fused=True)
    batches = _batches(taught, [len(tokenizer.encode(text)) for text, _ in taught])
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / _WARM_UP_STEPS, 1 - step / len(batches))
    )
    for step, batch in enumerate(batches):
        texts, titles = (
            tokenizer([*each], padding=True, return_tensors="pt")
            for each in zip(*batch, strict=True)
        )
        labels = titles.input_ids.masked_fill(titles.attention_mask == 0, -100)
        loss = model(**texts, labels=labels, use_cache=False).loss
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(trained, 1.0)
        optimiser.step()
        schedule.step()
        log.info("step %d of %d: loss %.2f", step + 1, len(batches), loss.item())
    return {
        f"{name}.{part}": values.numpy(force=True).astype(np.float16)
        for name, layer in adapted.items()
        for part, values in (("up", layer.gain * layer.up), ("down", layer.down))
    }


def _batches(taught: Sequence[Lesson], lengths: Sequence[int]) -> list[list[Lesson]]:
    """In random order, each of prompts that are about as long."""
    rng = np.random.default_rng(0)
    pools = np.array_split(rng.permutation(len(taught)), len(taught) // _SORTED_LESSONS + 1)
    order = [
        taught[at] for pool in pools for at in sorted(pool.tolist(), key=lambda at: lengths[at])
    ]
    return [order[at : at + _BATCH] for at in rng.permutation(np.arange(0, len(order), _BATCH))]
