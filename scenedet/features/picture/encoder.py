"""The torch network behind a `Backbone`."""

from pathlib import Path

import torch
from torch import nn

from scenedet.errors import ScenedetError
from scenedet.features.backbone import RANDOM, Backbone
from scenedet.features.hub import model_folder
from scenedet.features.picture.caffenet import CaffeNet, published_weights, read_caffemodel

_BY_FILE = "give its weights as a file: --backbone-weights, or backbone.weights in training"
_HUB_FILE = "model.safetensors"
_IMAGENET_MEAN, _IMAGENET_STD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


class Encoder(nn.Module):
    """From RGB bytes (n, height, width, 3) to embeddings (n, `size`).

    `mean_frame` is subtracted from each picture. It starts as the colour that the network was
    trained with, and fine-tuning replaces it with the mean of the training frames.
    """

    mean_frame: torch.Tensor
    spread: torch.Tensor

    def __init__(self, backbone: Backbone, *, pretrained: bool = True) -> None:
        super().__init__()
        build = {"alexnet": _alexnet, "caffenet": _caffenet}.get(backbone.name, _timm_network)
        pretrained = pretrained and backbone.weights != RANDOM
        try:
            with torch.random.fork_rng([]):
                torch.default_generator.manual_seed(0)
                self.network = build(backbone, pretrained)
        except ScenedetError:
            raise
        except Exception as error:  # Hubs, HTTP clients and loaders share no base class.
            reason = str(error).strip().partition("\n")[0][:160]
            raise ScenedetError(
                f"cannot load the network {backbone.name} ({reason}): connect once, or {_BY_FILE}"
            ) from error
        colours = getattr(self.network, "pretrained_cfg", {})
        mean = 255 * torch.tensor(colours.get("mean", _IMAGENET_MEAN))
        self.register_buffer("mean_frame", mean.expand(backbone.height, backbone.width, 3).clone())
        self.register_buffer("spread", 255 * torch.tensor(colours.get("std", _IMAGENET_STD)))
        with torch.no_grad():
            self.size = self.eval()(self.mean_frame[None]).shape[1]

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        return self.network(
            ((pictures.float() - self.mean_frame) / self.spread).permute(0, 3, 1, 2)
        )


def _alexnet(backbone: Backbone, pretrained: bool) -> nn.Module:
    """Torchvision's, cut after fc7 and before its ReLU."""
    from torchvision.models import alexnet

    by_name = pretrained and not backbone.weights_file
    network = alexnet(weights=backbone.weights or "DEFAULT" if by_name else None)
    network.classifier = network.classifier[:5]
    if pretrained and backbone.weights_file:
        tensors = _read_weights(backbone.weights_file)
        if missing := sorted(network.state_dict().keys() - tensors.keys()):
            raise ScenedetError(f"{backbone.weights} is not torchvision's AlexNet: no {missing[0]}")
        network.load_state_dict(tensors, strict=False)
    return network


def _caffenet(backbone: Backbone, pretrained: bool) -> nn.Module:
    if backbone.size != (227, 227):
        raise ScenedetError("caffenet takes pictures of 227 by 227 pixels")
    network = CaffeNet()
    if pretrained:
        tensors = _read_weights(Path(backbone.weights or published_weights()))
        for name, weight in network.state_dict().items():
            if name not in tensors or tensors[name].numel() != weight.numel():
                raise ScenedetError(
                    f"{backbone.weights} has no {name} of CaffeNet's size; "
                    "for weights in torchvision's layout, give backbone=alexnet"
                )
            weight.copy_(tensors[name].reshape(weight.shape))
    return network


def _timm_network(backbone: Backbone, pretrained: bool) -> nn.Module:
    import timm

    name = backbone.name.removeprefix("timm/")
    if not timm.is_model(name):
        raise ScenedetError(f"timm has no network named {name}")
    published = timm.models.get_pretrained_cfg(name)
    sized = {"img_size": (backbone.height, backbone.width)}
    file = backbone.weights if pretrained else None
    repository = (published.hf_hub_id or "") if published and not published.hf_hub_filename else ""
    if pretrained and not file and repository.startswith("timm/"):
        # timm itself would ask the hub on every load, and wait for it when offline.
        file = str(model_folder(repository, _HUB_FILE, otherwise=_BY_FILE) / _HUB_FILE)
    return timm.create_model(
        name,
        pretrained=pretrained,
        pretrained_cfg_overlay={"state_dict": _read_weights(Path(file))} if file else None,
        num_classes=0,
        **(sized if published and published.fixed_input_size else {}),  # type: ignore[arg-type]
    )


def _read_weights(path: Path) -> dict[str, torch.Tensor]:
    from safetensors.torch import load_file

    if path.suffix == ".caffemodel":
        return read_caffemodel(path)
    if path.suffix == ".safetensors":
        return load_file(path)
    tensors = torch.load(path, "cpu", weights_only=True)
    tensors = tensors.get("state_dict", tensors)
    return {name.replace("module.", ""): tensor for name, tensor in tensors.items()}
