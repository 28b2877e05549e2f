defaults: [common, _self_]

_target_: scenedet.data.datasets.ovsd.Ovsd
root: ${oc.env:SCENEDET_DATA,data}/ovsd
