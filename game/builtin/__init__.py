"""Pearl's own content, which needs no outside files: the built-in pack, a world generator and the sample scenes."""
