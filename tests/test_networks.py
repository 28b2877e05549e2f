"""Pretrained networks: where they come from, and their preparation without torch."""

import json
import shutil
import struct
import threading
from dataclasses import replace
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
import torch

from scenedet import files
from scenedet.errors import ScenedetError
from scenedet.features import hub
from scenedet.features.backbone import Backbone
from scenedet.features.networks import runtime, tracing, whisper_weights
from scenedet.features.networks.graphs import FILLING_FILE, Graph
from scenedet.features.picture import embedding
from scenedet.features.sound import whisper
from scenedet.features.text import embeddings

PICTURES = np.random.default_rng(0).integers(0, 256, (1, 98, 168, 3), np.uint8)
DINO = Graph.shipped(Backbone().graph_name)


@pytest.fixture
def networks(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "networks_folder", lambda: tmp_path / "networks")
    return tmp_path / "networks"


def test_the_published_file_fills_the_graph_wherever_it_lies(networks, tmp_path, monkeypatch):
    monkeypatch.delattr(tracing, "traced")
    expected = embedding._on_cpu(Backbone())(PICTURES)
    copy = shutil.copy(DINO.published_weights(), tmp_path / "mine.safetensors")
    assert np.array_equal(embedding._on_cpu(Backbone(weights=str(copy)))(PICTURES), expected)
    for filling in networks.glob(f"*/{FILLING_FILE}"):
        filling.unlink()
        filling.write_bytes(b"half a network")
    assert np.array_equal(embedding._on_cpu(Backbone())(PICTURES), expected)
    shutil.rmtree(networks)
    networks.write_text("A file is in the way, so nothing can be stored.")
    assert np.array_equal(embedding._on_cpu(Backbone())(PICTURES), expected)


def test_other_weights_never_fill_the_graph(networks, tmp_path, monkeypatch):
    (other := tmp_path / "other.safetensors").write_bytes(b"other weights")
    monkeypatch.setattr(tracing, "traced", lambda backbone: b"traced")
    assert [*embedding._prepare(Backbone(weights=str(other)), DINO).values()] == [b"traced"]
    monkeypatch.setattr(Graph, "published_weights", lambda *_: other)
    with pytest.raises(ScenedetError, match=r"other\.safetensors is damaged"):
        embedding._on_cpu(Backbone())


def test_the_text_graph_agrees_with_transformers():
    from transformers import AutoModel

    graph = Graph.shipped("paraphrase-multilingual-MiniLM-L12-v2")
    ids = np.array([[0, 27211, 33, 77546, 5, 2, 1, 1], [0, 581, 24089, 111, 70894, 23409, 5, 2]])
    inputs = {"input_ids": ids, "attention_mask": (ids != 1).astype(np.int64)}
    last, middle = runtime.shipped_session(graph.name).run(None, inputs)
    exact = AutoModel.from_pretrained(
        hub.model_folder(graph.model, "config.json", hub.WEIGHTS_FILE)
    )
    tensors = {name: torch.from_numpy(array) for name, array in inputs.items()}
    states = exact(**tensors, output_hidden_states=True).hidden_states
    for ours, theirs in ((last, states[12]), (middle, states[6])):
        assert torch.cosine_similarity(torch.from_numpy(ours), theirs, 2)[ids != 1].min() > 0.97


def variables(folder):
    """What a CTranslate2 file holds under each name, and then its aliases."""
    with (folder / "model.bin").open("rb") as file:

        def number(code):
            return struct.unpack(code, file.read(struct.calcsize(code)))[0]

        found = {"head": (number("I"), file.read(number("H")), number("I"))}
        for _ in range(number("I")):
            name, shape = file.read(number("H")), [number("I") for _ in range(number("B"))]
            found[name] = shape, number("B"), hash(file.read(number("I")))
        return found | {"aliases": file.read()}


def test_whisper_is_what_ctranslate2s_converter_writes(tmp_path):
    from ctranslate2.converters import TransformersConverter

    needed = (*whisper_weights.SOURCE_FILES, "tokenizer_config.json")
    source = hub.model_folder("openai/whisper-tiny", *needed)
    whisper_weights.convert(source, ours := tmp_path / "ours")
    TransformersConverter(str(source)).convert(theirs := tmp_path / "theirs", quantization="int8")
    mine, reference = variables(ours), variables(theirs)
    assert mine.items() <= reference.items()
    assert all(reference[name][0] == [] for name in reference.keys() - mine.keys())  # settings
    for name in ("vocabulary.json", "config.json"):
        mine, reference = (json.loads((each / name).read_bytes()) for each in (ours, theirs))
        assert mine == reference or mine.items() <= reference.items()


def test_a_whisper_that_transformers_saved_loads_with_its_own_bands(tmp_path, monkeypatch):
    from transformers import WhisperConfig, WhisperForConditionalGeneration

    monkeypatch.setattr(runtime, "networks_folder", lambda: tmp_path)
    sizes = {"num_mel_bins": 128, "d_model": 48, "encoder_layers": 1, "decoder_layers": 2}
    network = WhisperForConditionalGeneration(WhisperConfig(**sizes))
    network.to(torch.bfloat16).save_pretrained(folder := tmp_path / "mine")
    published = hub.model_folder("openai/whisper-tiny", "tokenizer.json")
    shutil.copy(published / "tokenizer.json", folder)
    recogniser = whisper.loaded(whisper.prepared(str(folder)))
    bands = recogniser.feature_extractor(np.zeros(16000, np.float32))
    assert recogniser.encode(bands[:, :100]).shape == [1, 50, 48]


def test_another_text_encoder_gives_its_own_vectors(tmp_path, monkeypatch):
    default = embeddings.sentence_embeddings(["oil"])["alone"]
    folder = tmp_path / "encoder"
    shutil.copytree(hub.model_folder(embeddings.NAME, embeddings._NETWORK), folder)
    monkeypatch.setenv("SCENEDET_TEXT_ENCODER", str(folder))
    assert np.array_equal(embeddings.sentence_embeddings(["oil"])["alone"], default)
    rain = embeddings.sentence_embeddings(["rain"])["alone"]
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    ids = tokenizer["model"]["vocab"]
    ids["oil"], ids["rain"] = ids["rain"], ids["oil"]
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    assert np.array_equal(embeddings.sentence_embeddings(["oil"])["alone"], rain)


@pytest.fixture
def refusing_hub(tmp_path, monkeypatch):
    """The requests to a stand-in for Hugging Face that is down."""
    import huggingface_hub as hf
    from huggingface_hub import constants

    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requests.append(self.path)
            self.send_error(503)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        address = f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(hf, "get_hf_file_metadata", partial(hf.get_hf_file_metadata, timeout=9))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield requests
        server.shutdown()


def test_a_model_that_cannot_be_downloaded_gives_one_line(refusing_hub):
    from scenedet.features.picture.encoder import Encoder

    with pytest.raises(ScenedetError, match=r"^cannot download timm/.*--backbone-weights.*\Z"):
        Encoder(Backbone())
    assert len(refusing_hub) == 1


def test_a_model_that_is_here_costs_no_request(refusing_hub, tmp_path):
    snapshot = tmp_path / "models--some--model" / "snapshots" / ("0" * 40)
    files.write_text(snapshot / "onnx" / "model.onnx", "weights")
    files.write_text(snapshot.parent.parent / "refs" / "main", snapshot.name)
    assert hub.model_folder("some/model", "onnx/model.onnx") == snapshot
    assert hub.model_folder(str(snapshot), "onnx/model.onnx") == snapshot
    with pytest.raises(ScenedetError, match=r"has no vocab\.txt"):
        hub.model_folder(str(snapshot), "vocab.txt")
    assert not refusing_hub


def test_a_pinned_model_is_asked_for_by_its_commit(refusing_hub):
    with pytest.raises(ScenedetError):
        hub.model_folder("openai/whisper-tiny", "config.json")
    assert refusing_hub == [
        f"/openai/whisper-tiny/resolve/{hub.REVISIONS['openai/whisper-tiny']}/config.json"
    ]


def test_the_key_of_a_network_follows_the_commit_behind_its_name(refusing_hub, tmp_path):
    backbone, repository = Backbone("timm/net.tag"), tmp_path / "models--timm--net.tag"
    keys = {replace(backbone, weights="random").network_key}
    for commit in ("0" * 40, "1" * 40, "0" * 40):
        files.write_text(repository / "snapshots" / commit / hub.WEIGHTS_FILE, "weights")
        files.write_text(repository / "refs" / "main", commit)
        keys.add(backbone.network_key)
    assert len(keys) == 3 and not refusing_hub
