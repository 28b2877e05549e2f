# The Shot Transition Graph of Sidiropoulos et al. (2011).
segmenter:
  _target_: scenedet.models.baselines.transition_graph.TransitionGraph
  backbone: ${backbone}
  embedding: true # false: colour and sound alone
  reach_shots: 8
tuned:
  votes: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]
  link_share: [0.1, 0.2, 0.35, 0.5, 0.7, 1.0]
  spacing_shots: [1, 2, 3, 4, 6]
