"""Caffe's reference network, which Baraldi et al. (2015) use, and weights in Caffe's own files."""

import hashlib
from collections import OrderedDict
from pathlib import Path
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor, nn

_PUBLISHED = "http://dl.caffe.berkeleyvision.org/bvlc_reference_caffenet.caffemodel"
_PUBLISHED_SHA1 = "4c8d77deb20ea792f84eb5e6d0a11ca0a8660a46"
# Field numbers of caffe.proto. A net lists layers in an older or a newer form, each of which has
# its own numbers for the name and for the blobs.
_LAYER_FIELDS, _BLOB_DATA = {2: (4, 6), 100: (1, 7)}, 5


class CaffeNet(nn.Sequential):
    """Cut after fc7 and before its ReLU. Its layers have Caffe's names, and take BGR bytes."""

    pretrained_cfg: ClassVar = {"mean": (123 / 255, 117 / 255, 104 / 255), "std": (1 / 255,) * 3}

    def __init__(self) -> None:
        relu, pool = nn.ReLU(), nn.MaxPool2d(3, 2, ceil_mode=True)
        layers = {
            **{"conv1": nn.Conv2d(3, 96, 11, stride=4), "relu1": relu},
            **{"pool1": pool, "norm1": _AcrossChannels(5)},
            **{"conv2": nn.Conv2d(96, 256, 5, padding=2, groups=2), "relu2": relu},
            **{"pool2": pool, "norm2": _AcrossChannels(5)},
            **{"conv3": nn.Conv2d(256, 384, 3, padding=1), "relu3": relu},
            **{"conv4": nn.Conv2d(384, 384, 3, padding=1, groups=2), "relu4": relu},
            **{"conv5": nn.Conv2d(384, 256, 3, padding=1, groups=2), "relu5": relu},
            **{"pool5": pool, "flat": nn.Flatten()},
            **{"fc6": nn.Linear(256 * 6 * 6, 4096), "relu6": relu, "drop6": nn.Dropout()},
            "fc7": nn.Linear(4096, 4096),
        }
        super().__init__(OrderedDict(layers))

    def forward(self, rgb: Tensor) -> Tensor:
        return super().forward(rgb.flip(1))


class _AcrossChannels(nn.LocalResponseNorm):
    """With a picture as one row, torch needs no 3-D pooling, which Apple's MPS may lack."""

    def forward(self, maps: Tensor) -> Tensor:
        return super().forward(maps.flatten(2)).reshape(maps.shape)


def published_weights() -> Path:
    """Berkeley's, from ImageNet alone. They are downloaded once, to torch's cache."""
    path = Path(torch.hub.get_dir(), "checkpoints", _PUBLISHED.rpartition("/")[2])
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        torch.hub.download_url_to_file(_PUBLISHED, str(path))
    if hashlib.sha1(path.read_bytes()).hexdigest() != _PUBLISHED_SHA1:
        path.unlink()
        raise ValueError("the download is not the published file")
    return path


def read_caffemodel(path: Path) -> dict[str, Tensor]:
    """Each layer's weight and bias, as flat rows of numbers."""
    tensors = {}
    net = _fields(path.read_bytes())
    for form, (name, blobs) in _LAYER_FIELDS.items():
        for layer in map(_fields, net.get(form, ())):
            for part, blob in zip(("weight", "bias"), layer.get(blobs, ()), strict=False):
                numbers = np.frombuffer(b"".join(_fields(blob).get(_BLOB_DATA, ())), "<f4")
                tensors[f"{layer[name][0].decode()}.{part}"] = torch.tensor(numbers)
    return tensors


def _fields(message: bytes) -> dict[int, list[bytes]]:
    from google.protobuf.empty_pb2 import Empty
    from google.protobuf.unknown_fields import UnknownFieldSet

    found: dict[int, list[bytes]] = {}
    for field in UnknownFieldSet(Empty.FromString(message)):
        found.setdefault(field.field_number, []).append(field.data)
    return found
