defaults: [common, _self_]

_target_: scenedet.data.datasets.movienet.MovieNet
root: ${oc.env:SCENEDET_DATA,data}/movienet
frame_rate: 24
keyframes_folder: 240P
