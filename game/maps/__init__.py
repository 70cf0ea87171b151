"""Zoomable maps of whole worlds."""
