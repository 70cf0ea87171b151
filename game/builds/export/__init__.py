"""A structure as a glTF model."""
