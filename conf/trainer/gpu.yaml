defaults: [default, _self_]

accelerator: gpu
precision: bf16-mixed # 16-mixed on cards without bfloat16
