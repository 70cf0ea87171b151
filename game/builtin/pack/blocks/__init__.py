"""The built-in pack's block-state files and models, designed by family."""
