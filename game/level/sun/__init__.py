"""Shadows from the sun and the moon. Nothing here is imported until a frame asks for them."""
