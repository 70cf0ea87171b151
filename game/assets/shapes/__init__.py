"""The boxes that mobs and block entities are made of, and where each lies on its skin.

The game's packs hold skins but no shapes, so these have the game's proportions and layout. Mobs' shapes are
files, which `library` reads.
"""
