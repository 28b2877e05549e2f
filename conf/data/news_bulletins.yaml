_target_: scenedet.data.datasets.transcripts.NewsBulletins
root: ${oc.env:SCENEDET_DATA,data}/news_bulletins
leave_out: [] # sets and languages that are only tested on
each_set_out: false # true makes a fold of each set, which is then trained without it
most_programmes: {} # for a set, how many of its programmes may train and validate
validation_share: 0.12
