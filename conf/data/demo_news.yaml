defaults: [news, _self_]

_target_: scenedet.data.datasets.demo_news.DemoNews
root: null # the feature cache
programmes: 12
test_programmes: 4 # 0: each programme is a fold
stories: 16 # in each programme
breaks: 2
height: 180
frame_rate: 5
seed: 0
