_target_: scenedet.data.datasets.news_captions.NewsCaptions
root: ${oc.env:SCENEDET_DATA,data}/news_captions
red_hen: true # also train on ROOT/redhen
