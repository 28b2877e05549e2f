defaults: [common, _self_]

_target_: scenedet.data.datasets.planet_earth.PlanetEarth
root: ${oc.env:SCENEDET_DATA,data}/planet_earth
annotator: 0
