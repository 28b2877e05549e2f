_target_: scenedet.data.datasets.news.News
root: ${oc.env:SCENEDET_DATA,data}/news
validation_share: 0.25
logo_regions: {} # for a channel, [left, top, right, bottom] or auto: +data.logo_regions.CNN=auto
transcribe: true # recognise the speech of programmes that have no captions
uncorrected: false # true: results that nobody has corrected count as labels
