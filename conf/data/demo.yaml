defaults: [common, _self_]

_target_: scenedet.data.demo.Demo
root: null # the feature cache
videos: 6
scenes: 7
shot_seconds: 2.0
words_only: false # true: nothing but the words tells scenes apart
seed: 0
