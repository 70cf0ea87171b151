"""The sample scenes, which need no outside files."""
