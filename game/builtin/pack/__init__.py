"""The built-in pack: original art and models, generated on demand in the game's pack format."""
