"""The built-in pack's textures: brushes, and recipes that combine them."""
