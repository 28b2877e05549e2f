"""The scikit-learn classifiers that a model may name, and storing them as data alone."""

import re
import warnings
from collections.abc import Iterator, Mapping
from importlib import import_module
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from numpy.typing import NDArray

from scenedet.errors import ScenedetError
from scenedet.models.news_forest.migration import add_new_attributes, with_current_trees

Options = Mapping[str, bool | int | float | str | None]
_FOREST: Options = {"n_estimators": 200, "min_samples_leaf": 3, "class_weight": "balanced"}
CLASSIFIERS: dict[str, tuple[str, str, Options]] = {
    "forest": ("ensemble", "RandomForestClassifier", _FOREST),
    "extra_trees": ("ensemble", "ExtraTreesClassifier", _FOREST),
    "boosting": ("ensemble", "GradientBoostingClassifier", {"max_features": "sqrt"}),
    "tree": ("tree", "DecisionTreeClassifier", {"min_samples_leaf": 5}),
    "logistic": ("linear_model", "LogisticRegression", {"C": 0.1, "max_iter": 1000}),
    "perceptron": ("neural_network", "MLPClassifier", {"alpha": 1.0}),
    "neighbours": ("neighbors", "KNeighborsClassifier", {"n_neighbors": 15, "algorithm": "brute"}),
    "naive_bayes": ("naive_bayes", "GaussianNB", {}),
    "svm": ("svm", "SVC", {"class_weight": "balanced"}),
}
# skops leaves trees to us, because scikit-learn follows their indices unchecked.
_TREE = "sklearn.tree._tree.Tree"
_TRUSTED = re.compile(
    r"sklearn\.(tree\._tree\.Tree|neighbors\._(kd_tree\.KD|ball_tree\.Ball)Tree"
    r"|metrics\._dist_metrics\.(?!PyFunc)[A-Za-z]+Distance64"
    r"|neural_network\._stochastic_optimizers\.(Adam|SGD)Optimizer)"
)
_LEAF = -1
_MOST_BYTES = 4e9


def new_classifier(name: str, options: Options, seed: int = 0) -> Any:
    if name not in CLASSIFIERS:
        raise ScenedetError(f"no classifier '{name}': choose {', '.join(CLASSIFIERS)}")
    module, cls, defaults = CLASSIFIERS[name]
    classifier = getattr(import_module(f"sklearn.{module}"), cls)()
    known = classifier.get_params()
    if unknown := options.keys() - known.keys():
        raise ScenedetError(f"{cls} has no option {min(unknown)}")
    seeded = {"random_state": seed} if "random_state" in known else {}
    return classifier.set_params(**{**seeded, **defaults, **options})


def boundary_scores(classifier: Any, rows: NDArray) -> NDArray:
    if hasattr(classifier, "predict_proba"):
        return classifier.predict_proba(rows)[:, 1]
    return 0.5 + np.tanh(classifier.decision_function(rows)) / 2


def packed(classifier: Any) -> NDArray[np.uint8]:
    import skops.io

    content = skops.io.dumps(classifier, compression=ZIP_DEFLATED, compresslevel=1)
    for part in skops.io.get_untrusted_types(data=content):
        if not _TRUSTED.fullmatch(part):
            raise ScenedetError(f"a classifier that holds a {part} could not be loaded again")
    return np.frombuffer(content, np.uint8)


def unpacked(content: NDArray, name: str, columns: int) -> Any:
    import skops.io
    from sklearn.exceptions import InconsistentVersionWarning

    if sum(member.file_size for member in ZipFile(BytesIO(content.data)).filelist) > _MOST_BYTES:
        raise ValueError("its classifier would take over 4 GB")
    archive = with_current_trees(content.tobytes())
    parts = skops.io.get_untrusted_types(data=archive)
    # The tests open a model of each release, with the versions that setup.cfg allows.
    with warnings.catch_warnings(action="ignore", category=InconsistentVersionWarning):
        classifier = skops.io.loads(archive, trusted=[*filter(_TRUSTED.fullmatch, parts)])
    add_new_attributes(classifier)
    if type(classifier) is not type(new_classifier(name, {})):
        raise ValueError(f"it holds a {type(classifier).__name__}, which is no {name}")
    if classifier.n_features_in_ != columns:
        raise ValueError("its classifier does not fit its settings")
    if name == "neighbours":  # Its search tree is built anew, and so needs no check.
        samples, labels = classifier._fit_X, classifier.classes_[classifier._y]
        return new_classifier(name, classifier.get_params()).fit(samples, labels)
    for tree in _trees(classifier):
        (inner,) = (tree.children_left != _LEAF).nonzero()
        children = np.array([tree.children_left[inner], tree.children_right[inner]])
        is_sound = (inner < children) & (children < tree.node_count)
        is_sound &= tree.__getstate__()["nodes"]["split_kind"][inner] == 0  # of numbers
        if not (is_sound.all() and np.isin(tree.feature[inner], range(columns)).all()):
            raise ValueError("one of its trees is damaged")
    return classifier


def _trees(part: Any) -> Iterator[Any]:
    if f"{type(part).__module__}.{type(part).__name__}" == _TREE:
        if not 0 < part.node_count <= part.capacity:
            raise ValueError("one of its trees is damaged")
        yield part
    elif isinstance(part, np.ndarray):
        yield from _trees([*part.flat] if part.dtype == object else [])
    elif isinstance(part, list | tuple):
        for each in part:
            yield from _trees(each)
    elif not isinstance(part, type):
        for each in getattr(part, "__dict__", {}).values():
            yield from _trees(each)
