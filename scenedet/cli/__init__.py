"""The `scenedet` command."""
