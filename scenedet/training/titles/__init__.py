"""Train the shipped titler: `python -m scenedet.training.titles DATA OUTPUT_FOLDER`."""
