_target_: scenedet.data.datasets.folder.for_task
root: ${oc.env:SCENEDET_DATA,data}/folder # your videos, with their labels beside them
task: null # follows from the model; scenes or stories
transcribe: null # for videos without words: stories do, and scenes only with true
uncorrected: false # true takes the detector's own results for labels
validation_videos: ${oc.select:model.validation_videos,0} # for scenes
validation_share: 0.25 # for stories, of each sub-folder
