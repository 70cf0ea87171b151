"""What a shader pack's chains need around them: the translucent layers before, and a true alpha after."""

from collections.abc import Callable, Sequence
from functools import partial

from game.entities.entity_path import EntityPath
from game.level.frame import ITEM_ENTITY, LAYERS, MAIN, PARTICLES
from game.level.post.chain import Handles, PostChain
from game.level.post.screen_pass import add_screen_pass
from game.rendertypes.pipelines.decal import GLINT
from game.rendertypes.pipelines.entity import ITEM_TRANSLUCENT
from game.rendertypes.pipelines.line import LINES
from game.rendertypes.pipelines.particle import TRANSLUCENT_PARTICLE
from game.rendertypes.pipelines.screen import ADD_COVERAGE, COPY_ALPHA
from game.rendertypes.prepared import Batch
from pearl.api import RenderPass
from pearl.toolkit import (
    FrameGraphBuilder,
    RenderSystem,
    RenderTarget,
    RenderTargetDescriptor,
    ResourceHandle,
)


def add_layers(
    graph: FrameGraphBuilder,
    system: RenderSystem,
    main: ResourceHandle[RenderTarget],
    size: tuple[int, int],
    path: EntityPath | None,
    draw: Callable[[RenderPass, str, Sequence[Batch]], None],
) -> Handles:
    """Declare a target and a pass for each layer. It starts clear, with the depth of what is solid."""
    layers = {name: graph.create_internal(name, RenderTargetDescriptor(*size, depth=True)) for name in LAYERS}

    features: dict[str, list[Batch]] = {name: [] for name in LAYERS}

    def take(batch: Batch) -> bool:
        pipeline = batch.render_type.setup.pipeline
        if pipeline in (ITEM_TRANSLUCENT, LINES, GLINT, TRANSLUCENT_PARTICLE):
            features[PARTICLES if pipeline == TRANSLUCENT_PARTICLE else ITEM_ENTITY].append(batch)
            return pipeline != GLINT  # It may lie on an item, or on armour.
        return False

    if path:
        path.divert = take

    def run(name: str) -> None:
        layer = layers[name].get()
        if (solid := main.get().depth) and layer.depth:
            system.encoder.copy_texture_to_texture(solid, layer.depth)
        with layer.render_pass(name) as render_pass:
            system.bind_default_uniforms(render_pass)
            draw(render_pass, name, features[name])

    for name, layer in layers.items():
        graph.add_pass(name, partial(run, name), reads=[main], writes=[layer])
    return layers


def add_keeping_alpha(
    graph: FrameGraphBuilder,
    system: RenderSystem,
    chain: PostChain,
    size: tuple[int, int],
    targets: Handles,
    *,
    transparent: bool,
) -> None:
    """Declare a chain, and then put the frame's coverage back in alpha.

    The game shows no alpha, so its chains leave anything there.
    """
    descriptor = RenderTargetDescriptor(*size, clear_color=(0.0, 0.0, 0.0, float(not transparent)))
    coverage = graph.create_internal("coverage", descriptor)
    for name in (MAIN, *LAYERS) if transparent else ():
        if name in targets:
            add_screen_pass(graph, system, ADD_COVERAGE, targets[name], coverage)
    chain.add_to_frame(graph, size, targets)
    add_screen_pass(graph, system, COPY_ALPHA, coverage, targets[MAIN])
