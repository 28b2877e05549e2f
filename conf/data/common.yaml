features: auto # auto, pixels, or a folder in ROOT/features
shots: ground_truth # or detected
validation_videos: ${oc.select:model.validation_videos,0}
frame_rate: 25 # times the shots when no video is read
shuffle_features: false # a control: gives each shot another shot's features
