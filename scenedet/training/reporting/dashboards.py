"""Where a job is shown: Lightning's loggers for curves, and pictures where they can be seen."""

import os
from pathlib import Path
from typing import Any

from omegaconf import DictConfig, OmegaConf

from scenedet.data.labelled import Labelled
from scenedet.errors import ScenedetError
from scenedet.models.base import Model
from scenedet.timeline import Segmentation
from scenedet.training.configs import build, resolved

_MOST_VIDEOS_SHOWN = 25


class Dashboard:
    """Curves alone, through any Lightning logger. This is all that CSV needs."""

    def __init__(self, config: DictConfig, title: str) -> None:
        self._config, self._title, self._folder = config, title, str(config.output_dir)

    def logger(self, folder: Path, stage: str) -> Any:
        """For one call of `Trainer.fit`. `stage` tells those of one job apart."""
        return bool(self._config.get("logger")) and build(self._config.logger, save_dir=str(folder))

    def open(self) -> None: ...

    def show(self, video: Labelled, prediction: Segmentation, model: Model | None) -> None: ...

    def summarise(self, metrics: dict[str, Any]) -> None: ...

    def close(self, failed: bool) -> None: ...


class _OneRun(Dashboard):
    """One run a job, however many folds it trains, with pictures of the first test videos."""

    def __init__(self, config: DictConfig, title: str) -> None:
        super().__init__(config, title)
        self._same_run: dict[str, Any] = {}  # the logger's arguments that say which run it is
        self._figures: dict[str, Any] = {}

    def logger(self, folder: Path, stage: str) -> Any:
        return build(self._config.logger, save_dir=self._folder, prefix=stage, **self._same_run)

    def show(self, video: Labelled, prediction: Segmentation, model: Model | None) -> None:
        from scenedet.training.views import similarity_view, timeline_view

        if sum(name.startswith("timeline/") for name in self._figures) < _MOST_VIDEOS_SHOWN:
            self._figures[f"timeline/{video.name}"] = timeline_view(video, prediction)
            if figure := similarity_view(video, model):
                self._figures[f"similarity/{video.name}"] = figure


class TensorBoard(_OneRun):
    def open(self) -> None:
        self._same_run = {"version": build(self._config.logger, save_dir=self._folder).version}

    def summarise(self, metrics: dict[str, Any]) -> None:
        with self.logger(Path(self._folder), "").experiment as writer:
            writer.add_text("config", f"```\n{OmegaConf.to_yaml(self._config, resolve=True)}```")
            for name, figure in self._figures.items():
                writer.add_figure(name, figure, close=False)
            for name, score in _headline(metrics).items():
                writer.add_scalar(name, score)


class Wandb(_OneRun):
    def open(self) -> None:
        os.environ.setdefault("WANDB_ERROR_REPORTING", "false")  # It reports even when offline.
        import wandb

        settings = self._config.logger
        try:
            self._run = self._same_run["experiment"] = build(
                settings,
                save_dir=self._folder,
                name=settings.get("name") or self._title,
                group=settings.get("group") or self._config.data._target_.rpartition(".")[2],
                config=resolved(self._config),
            ).experiment
        except wandb.Error as error:
            raise ScenedetError(
                f"wandb cannot start ({str(error).splitlines()[0]}); "
                "run `wandb login`, or add logger.offline=true"
            ) from error

    def summarise(self, metrics: dict[str, Any]) -> None:
        import wandb

        self._run.config.update({"data_fingerprint": metrics["protocol"]["data_fingerprint"]})
        self._run.log(_headline(metrics) | {n: wandb.Image(f) for n, f in self._figures.items()})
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
