"""Sky, fog, clouds, weather and the lightmap."""
