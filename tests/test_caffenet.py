"""The paper's network, against Caffe's definitions written out in NumPy."""

import hashlib

import numpy as np
import pytest
import torch
from numpy.lib.stride_tricks import sliding_window_view as windows

from scenedet.errors import ScenedetError
from scenedet.features.backbone import Backbone
from scenedet.features.picture import caffenet
from scenedet.features.picture.encoder import Encoder

SHAPES = {
    **{"conv1": (96, 3, 11, 11), "conv2": (256, 48, 5, 5), "conv3": (384, 256, 3, 3)},
    **{"conv4": (384, 192, 3, 3), "conv5": (256, 192, 3, 3)},
    **{"fc6": (4096, 9216), "fc7": (4096, 4096)},
}
OLDER, NEWER = (2, 4, 6), (100, 1, 7)  # the fields of a layer, of its name and of its blobs


def field(number, content):
    def varint(n):
        return bytes([n]) if n < 128 else bytes([n & 127 | 128]) + varint(n >> 7)

    return varint(number << 3 | 2) + varint(len(content)) + content


def caffemodel(path, layers, form):
    with path.open("wb") as file:
        file.write(field(1, b"net"))
        for name, blobs in layers.items():
            stored = (field(form[2], field(5, blob.tobytes())) for blob in blobs)
            file.write(field(form[0], field(form[1], name.encode()) + b"".join(stored)))
    return path


def fc7(layers, rgb):
    def conv(x, name, stride, pad):
        weight, bias = layers[name]
        patches = windows(np.pad(x, ((0, 0), (pad, pad), (pad, pad))), weight.shape[2:], (1, 2))
        groups = len(x) // weight.shape[1]
        halves = zip(np.split(weight, groups), np.split(patches, groups), strict=True)
        parts = [
            np.tensordot(w, p[:, ::stride, ::stride], ((1, 2, 3), (0, 3, 4))) for w, p in halves
        ]
        return (np.concatenate(parts) + bias[:, None, None]).clip(0)

    def pool(x):
        return windows(x, (3, 3), (1, 2))[:, ::2, ::2].max((3, 4))

    def normalised(x):
        squares = windows(np.pad(x**2, ((2, 2), (0, 0), (0, 0))), 5, 0).sum(3)
        return x / (1 + 1e-4 / 5 * squares) ** 0.75

    x = (rgb[..., ::-1] - np.float32([104, 117, 123])).transpose(2, 0, 1)
    x = normalised(pool(conv(normalised(pool(conv(x, "conv1", 4, 0))), "conv2", 1, 2)))
    x = pool(conv(conv(conv(x, "conv3", 1, 1), "conv4", 1, 1), "conv5", 1, 1)).ravel()
    return layers["fc7"][0] @ (layers["fc6"][0] @ x + layers["fc6"][1]).clip(0) + layers["fc7"][1]


def test_a_caffemodel_gives_what_caffe_defines(tmp_path):
    rng, layers = np.random.default_rng(0), {}
    for name, shape in SHAPES.items():
        weight = (rng.random(shape, np.float32) - 0.5) * float(np.prod(shape[1:]) ** -0.5 * 5)
        layers[name] = weight, rng.random(shape[0], np.float32)
    path = caffemodel(tmp_path / "hybrid.caffemodel", layers, OLDER)
    encoder = Encoder(Backbone("caffenet", str(path), 227, 227))
    path.unlink()
    picture = rng.integers(256, size=(227, 227, 3), dtype=np.uint8)
    expected = fc7(layers, picture)
    assert expected.min() < -10
    found = encoder(torch.tensor(picture[None]))[0].numpy(force=True)
    assert found == pytest.approx(expected, abs=0.01)


def test_both_of_caffes_forms_are_read(tmp_path):
    layers = {"conv1": (np.float32([1, 2]), np.float32([3])), "relu1": ()}
    for form in (OLDER, NEWER):
        read = caffenet.read_caffemodel(caffemodel(tmp_path / "a.caffemodel", layers, form))
        assert {k: v.tolist() for k, v in read.items()} == {
            "conv1.weight": [1, 2],
            "conv1.bias": [3],
        }
    with pytest.raises(ScenedetError, match=r"no conv1\.weight of CaffeNet's size"):
        Encoder(Backbone("caffenet", str(tmp_path / "a.caffemodel"), 227, 227))


def test_the_download_is_kept_only_if_it_is_the_published_file(tmp_path, monkeypatch):
    (source := tmp_path / "net.caffemodel").write_bytes(b"weights")
    monkeypatch.setenv("TORCH_HOME", str(tmp_path / "torch"))
    monkeypatch.setattr(caffenet, "_PUBLISHED", source.as_uri())
    with pytest.raises(ValueError, match="not the published file"):
        caffenet.published_weights()
    assert not list(tmp_path.glob("torch/hub/checkpoints/*"))
    monkeypatch.setattr(caffenet, "_PUBLISHED_SHA1", hashlib.sha1(b"weights").hexdigest())
    assert caffenet.published_weights().read_bytes() == b"weights"
    source.unlink()
    assert caffenet.published_weights().exists()
