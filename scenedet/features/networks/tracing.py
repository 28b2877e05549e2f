"""Turn the torch network of a backbone into an 8-bit ONNX one. It needs the full install."""

import logging
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import quantize_dynamic

from scenedet.errors import ScenedetError
from scenedet.features.backbone import Backbone
from scenedet.features.picture.encoder import Encoder


def traced(backbone: Backbone) -> bytes:
    example = torch.zeros(2, backbone.height, backbone.width, 3, dtype=torch.uint8)
    logging.getLogger().addFilter(quiet := lambda record: "quantization" not in record.pathname)
    try:
        with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
            exact, small = Path(folder) / "exact.onnx", Path(folder) / "small.onnx"
            torch.onnx.export(
                Encoder(backbone),
                (example,),
                exact,
                input_names=["pictures"],
                dynamic_axes={"pictures": {0: "batch"}},
                dynamo=False,  # the tracing exporter takes a fraction of the time
            )
            # With the reduced range, processors without VNNI cannot overflow.
            quantize_dynamic(exact, small, ["MatMul"], per_channel=True, reduce_range=True)
            return small.read_bytes()
    except OSError as error:
        raise ScenedetError(
            f"cannot prepare {backbone.name} in the temporary folder: {error.strerror}"
        ) from error
    finally:
        logging.getLogger().removeFilter(quiet)
