"""The kinds of model that a saved file may name. It never names a class."""

from importlib import import_module

from scenedet.models.base import Model

ENTRY_POINTS = "scenedet.models"
KINDS = {
    "boundary": ("boundary.model", "Boundary"),
    "siamese": ("siamese.model", "Siamese"),
    "colour_spectral": ("spectral", "ColourSpectral"),
    "colour_alignment": ("baselines.alignment", "ColourAlignment"),
    "transition_graph": ("baselines.transition_graph", "TransitionGraph"),
    "sequential": ("baselines.sequential", "SequentialGrouping"),
    "periodic": ("baselines.blind", "Periodic"),
    "longest_shots": ("baselines.blind", "LongestShots"),
    "news_forest": ("news_forest.model", "NewsForest"),
    "topics": ("topics.model", "Topics"),
    "news_net": ("news_net.model", "NewsNet"),
    "news_text_tiling": ("baselines.text_tiling", "TextTiling"),
    "news_anchor": ("stories", "AnchorShots"),
    "news_periodic": ("baselines.news", "EvenStories"),
    "chapters_periodic": ("baselines.news", "EvenChapters"),
}


def kind_of(model: Model | type[Model]) -> str:
    """The kind of a model from outside the package is the name of its class."""
    cls = model if isinstance(model, type) else type(model)
    place = cls.__module__.removeprefix("scenedet.models."), cls.__name__
    return next((kind for kind, known in KINDS.items() if known == place), cls.__name__)


def class_of(kind: str, own: type[Model] | None = None) -> type[Model]:
    """The user's `own` class, one of the package's, or one that an installed package offers."""
    if own and kind_of(own) == kind:
        return own
    if kind in KINDS:
        module, name = KINDS[kind]
        return getattr(import_module(f"scenedet.models.{module}"), name)

    from importlib.metadata import entry_points

    offered = {point.value: point for point in entry_points(group=ENTRY_POINTS, attr=kind)}
    if len(offered) > 1:
        raise ValueError(f"its kind is offered twice, as {' and '.join(sorted(offered))}")
    if not offered:
        raise ValueError(
            f"its kind is {kind!r:.60}, which neither scenedet nor an installed package offers; "
            "docs/own-model.md says how to supply the class"
        )
    return offered.popitem()[1].load()
