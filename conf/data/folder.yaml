_target_: scenedet.data.datasets.folder.for_task
root: ${oc.env:SCENEDET_DATA,data}/folder # your videos, with their labels beside them
task: null # scenes, stories or chapters; null takes the model's
transcribe: null # for videos without words: spoken tasks do, and scenes only with true
uncorrected: false # true takes the detector's own results for labels
validation_videos: ${oc.select:model.validation_videos,0} # for scenes
validation_share: 0.25 # for stories and chapters, of each sub-folder
