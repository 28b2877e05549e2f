"""Where a job is shown: Lightning's loggers for curves, and pictures where they can be seen."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from omegaconf import DictConfig, OmegaConf

from scenedet.data.either import Labelled
from scenedet.errors import ScenedetError
from scenedet.models.base import Model
from scenedet.timeline import Segmentation
from scenedet.training.configs import build

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_VIDEOS_SHOWN = 25


class Dashboard:
    """Curves alone, through any Lightning logger. This is all that CSV needs."""

    def __init__(self, config: DictConfig, title: str) -> None:
        self._config, self._title, self._folder = config, title, Path(config.output_dir)
        self._shown = 0

    def logger(self, folder: Path, stage: str) -> Any:
        """For one call of `Trainer.fit`. `stage` tells those of one job apart."""
        return bool(self._config.get("logger")) and build(self._config.logger, save_dir=str(folder))

    def open(self) -> None: ...

    def show(self, video: Labelled, prediction: Segmentation, model: Model | None) -> None: ...

    def summarise(self, metrics: dict[str, Any]) -> None: ...

    def close(self, failed: bool) -> None: ...

    def _figures(
        self, video: Labelled, prediction: Segmentation, model: Model | None
    ) -> dict[str, "Figure"]:
        from scenedet.training.views import similarity_view, timeline_view

        self._shown += 1
        if self._shown > _MOST_VIDEOS_SHOWN:
            return {}
        figures = {
            f"timeline/{video.name}": timeline_view(video, prediction),
            f"similarity/{video.name}": similarity_view(video, model),
        }
        return {name: figure for name, figure in figures.items() if figure}


class TensorBoard(Dashboard):
    """The test videos' pictures and scores are a run of their own, beside the curves."""

    def open(self) -> None:
        from torch.utils.tensorboard import SummaryWriter

        self._writer = SummaryWriter(str(self._folder / "logs" / "results"))
        config = OmegaConf.to_yaml(self._config, resolve=True)
        self._writer.add_text("config", f"```\n{config}```")

    def show(self, video: Labelled, prediction: Segmentation, model: Model | None) -> None:
        for name, figure in self._figures(video, prediction, model).items():
            self._writer.add_figure(name, figure, close=False)

    def summarise(self, metrics: dict[str, Any]) -> None:
        for name, score in _headline(metrics).items():
            self._writer.add_scalar(name, score)

    def close(self, failed: bool) -> None:
        self._writer.close()


class Wandb(Dashboard):
    """One run a job, however many folds it trains."""

    _run: Any = None

    def open(self) -> None:
        os.environ.setdefault("WANDB_ERROR_REPORTING", "false")  # It reports even when offline.
        import wandb

        settings = self._config.logger
        try:
            self._run = build(
                settings,
                save_dir=str(self._folder),
                name=settings.get("name") or self._title,
                group=settings.get("group") or self._config.data._target_.rpartition(".")[2],
                config=OmegaConf.to_container(self._config, resolve=True),
            ).experiment
        except wandb.Error as error:
            raise ScenedetError(
                f"wandb cannot start ({str(error).splitlines()[0]}); "
                "run `wandb login`, or add logger.offline=true"
            ) from error

    def logger(self, folder: Path, stage: str) -> Any:
        return build(self._config.logger, save_dir=str(folder), experiment=self._run, prefix=stage)

    def show(self, video: Labelled, prediction: Segmentation, model: Model | None) -> None:
        import wandb

        if figures := self._figures(video, prediction, model):
            self._run.log({name: wandb.Image(figure) for name, figure in figures.items()})

    def summarise(self, metrics: dict[str, Any]) -> None:
        import wandb

        self._run.config.update({"data_fingerprint": metrics["protocol"]["data_fingerprint"]})
        self._run.log(_headline(metrics))
        if videos := metrics["videos"]:
            rows = [[name, *scores.values()] for name, scores in videos.items()]
            columns = ["video", *next(iter(videos.values()))]
            self._run.log({"videos": wandb.Table(columns, rows)})

    def close(self, failed: bool) -> None:
        self._run.finish(exit_code=int(failed))  # Or the next job of a sweep would log to it.


def dashboard_for(config: DictConfig, title: str) -> Dashboard:
    logger = OmegaConf.select(config, "logger._target_", default="").rpartition(".")[2]
    kind = {"WandbLogger": Wandb, "TensorBoardLogger": TensorBoard}.get(logger, Dashboard)
    return kind(config, title)


def _headline(metrics: dict[str, Any]) -> dict[str, float]:
    return {
        f"{section}/{name}": score
        for section, key in (("test", "mean"), ("validation", "validation"))
        for name, score in metrics.get(key, {}).items()
        if score is not None
    }
