"""Open the trees that scikit-learn stored before 1.10, which gave them categorical splits."""

import json
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

_SCHEMA = "schema.json"
_NEW_ATTRIBUTES = (
    "categorical_features",
    "is_categorical_",
    "_categorical_counts",
    "_categorical_encoder",
    "_preprocessor",
)
_NUMERIC, _LEAF, _NO_CATEGORIES = 0, -1, -1


def with_current_trees(archive: bytes) -> bytes:
    """A skops archive, in which each tree says that all its features are numbers."""
    with ZipFile(BytesIO(archive)) as old:
        schema = json.loads(old.read(_SCHEMA))
        trees = [tree for tree in _tree_states(schema) if len(_arguments(tree)) == 3]
        if not trees:
            return archive
        files = {name: old.read(name) for name in old.namelist()}
    for tree in trees:
        features, classes, _ = arguments = _arguments(tree)
        name = f"categories_{features['content']}"
        files[name] = _saved(np.full(int(features["content"]), _NO_CATEGORIES, np.intp))
        arguments.append(
            {key: classes[key] for key in classes.keys() - {"__id__"}} | {"file": name}
        )
        nodes = tree["content"]["content"]["nodes"]["file"]
        files[nodes] = _saved(_current_nodes(np.load(BytesIO(files[nodes]))))
    files[_SCHEMA] = json.dumps(schema).encode()
    with ZipFile(buffer := BytesIO(), "w") as new:
        for name, content in files.items():
            new.writestr(name, content)
    return buffer.getvalue()


def add_new_attributes(classifier: Any) -> None:
    """To a classifier of trees, and to the trees of an ensemble."""
    for each in (classifier, *np.array(getattr(classifier, "estimators_", []), object).flat):
        if hasattr(each, "tree_") or hasattr(each, "estimators_"):
            vars(each).update(dict.fromkeys(_NEW_ATTRIBUTES) | vars(each))


def _tree_states(state: Any) -> Iterator[dict[str, Any]]:
    if isinstance(state, dict) and state.get("__loader__") == "TreeNode":
        yield state
    elif isinstance(state, dict | list):
        for part in state.values() if isinstance(state, dict) else state:
            yield from _tree_states(part)


def _arguments(tree: dict[str, Any]) -> list[dict[str, Any]]:
    return tree["__reduce__"]["args"]["content"]


def _current_nodes(old: NDArray) -> NDArray:
    from sklearn.tree._tree import NODE_DTYPE

    nodes = np.zeros(len(old), NODE_DTYPE)
    for field in old.dtype.names or ():
        nodes[field] = old[field]
    nodes["split_kind"] = np.where(nodes["left_child"] == _LEAF, _LEAF, _NUMERIC)
    return nodes


def _saved(array: NDArray) -> bytes:
    np.save(buffer := BytesIO(), array)
    return buffer.getvalue()
