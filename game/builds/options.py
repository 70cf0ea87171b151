"""Which of a picture's options apply to each job."""

from game.pictures.options import RendererOptions

MATERIALS_OPTIONS = frozenset({"crop", "distance", "dimension", "hide", "only", "no_entities"})
EXPORT_OPTIONS = MATERIALS_OPTIONS | {"pack", "renderers", "time", "lighting"}
LAYERS_OPTIONS = EXPORT_OPTIONS | {
    *RendererOptions.__annotations__,
    "isometric",
    "scale",
    "yaw",
    "supersample",
}
