# Name each data set as +data@data.parts.NAME=SET. The first has the folds and the tests.
_target_: scenedet.data.datasets.several.Several
