"""Embed a query in the same space as a result's segments."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scenedet.errors import ScenedetError
from scenedet.features.backbone import SKIMMING, SMALL, Backbone
from scenedet.features.picture.embedding import embedder
from scenedet.features.text.encoders import ENGLISH, MULTILINGUAL, embedded
from scenedet.files import PathLike
from scenedet.formats.embeddings import unit_length
from scenedet.media.stills import stills


def embed_query(query: PathLike, model: str | Backbone = MULTILINGUAL) -> NDArray[np.float32]:
    """A vector of unit length, for a text or, with a model of pictures, for an image file.

    `model` is a result's `embedding_model`, or the `Backbone` of your own that it was made with.
    """
    if model in (ENGLISH, MULTILINGUAL):
        return embedded(str(model), [str(query)])[0]
    backbone = next((each for each in (Backbone(), SMALL, SKIMMING) if model == each.label), model)
    if not isinstance(backbone, Backbone):
        raise ScenedetError(f"{model} is none of the default networks: give its Backbone")
    from PIL import Image, ImageOps

    picture, box = Image.fromarray(next(stills(Path(query), [0.0]))), Image.Resampling.BOX
    sized = ImageOps.fit(picture, backbone.size, box) if backbone.crop else picture
    return unit_length(embedder(backbone, "cpu")(np.array([sized.resize(backbone.size, box)]))[0])
