"""The writer: Flan-T5-small, tuned on people's titles, which drafts those of English chapters."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from safetensors.numpy import load_file

from scenedet.features import cache
from scenedet.features.hub import WEIGHTS_FILE, model_folder, model_identity
from scenedet.features.networks.graphs import checksum
from scenedet.features.networks.runtime import converted
from scenedet.media.video import allowed_cores

NAME = "google/flan-t5-small"
FILES = ("config.json", "tokenizer.json", WEIGHTS_FILE)
_DRAFTS, _MOST_PROMPT_TOKENS, _MOST_TOKENS = 8, 256, 20


class Draft(NamedTuple):
    """In small letters, with the logarithm of its probability."""

    text: str
    log_chance: float


class Writer:
    """`changes` is the file of what tuning added. The model is fetched when it is first needed."""

    def __init__(self, changes: Path) -> None:
        self._changes = changes

    def __call__(self, prompts: Sequence[str], workers: int | None = None) -> list[list[Draft]]:
        """Each prompt runs on one core, so the result does not depend on `workers`."""
        from ctranslate2 import Translator
        from tokenizers import Tokenizer

        folder, cores = self.prepared(), workers or allowed_cores()
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        model = Translator(str(folder), inter_threads=cores, intra_threads=1)
        results = model.translate_batch(
            [tokenizer.encode(prompt).tokens for prompt in prompts],
            max_batch_size=1,
            beam_size=_DRAFTS,
            num_hypotheses=_DRAFTS,
            length_penalty=0,
            disable_unk=True,
            max_input_length=_MOST_PROMPT_TOKENS,
            max_decoding_length=_MOST_TOKENS,
            return_scores=True,
        )
        return [
            [
                Draft(tokenizer.decoder.decode(tokens), score)
                for tokens, score in zip(each.hypotheses, each.scores, strict=True)
                if len(tokens) < _MOST_TOKENS
            ]
            for each in results
        ]

    def prepared(self) -> Path:
        """The folder of the tuned model in CTranslate2's form. The first call makes it."""
        key = cache.digest(model_identity(NAME), checksum(self._changes))
        return converted(f"writer-{key}", NAME, partial(model_folder, NAME, *FILES), self._convert)

    def _convert(self, source: Path, folder: Path) -> None:
        from scenedet.features.networks.t5_weights import convert

        convert(source, load_file(self._changes), folder)
