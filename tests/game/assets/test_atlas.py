import numpy as np
import pytest

from game.assets.atlas import TextureAtlas
from game.assets.sprites import SpriteLibrary
from game.builtin.pack.files import open_packs
from game.errors import InputError
from tests.support.packs import flat, folder_pack, left_out

RED, GREEN, BLUE = (200, 0, 0, 255), (0, 200, 0, 255), (0, 0, 200, 255)


@pytest.fixture
def atlas_of(tmp_path):
    def make(textures, animation=None, **options):
        files = {f"textures/{name}.png": image for name, image in textures.items()}
        if animation is not None:
            files |= {f"{name}.mcmeta": {"animation": animation} for name in files}
        return TextureAtlas(SpriteLibrary(open_packs([folder_pack(tmp_path, files)])), **options)

    return make


def shown(atlas, name, level=0, margin=0):
    """The texels that a sprite's rectangle touches at a level, and so many around them."""
    sprite = atlas.sprites.id_of(name)
    atlas.add([sprite])
    left, top, right, bottom = atlas.uv_rects()[sprite] * (atlas.size * 2) / 2**level
    rows = slice(int(top) - margin, int(np.ceil(bottom)) + margin)
    return atlas.levels[level][rows, int(left) - margin : int(np.ceil(right)) + margin]


def test_sprites_of_any_size_keep_their_texels(atlas_of):
    random = np.random.default_rng(1)
    sizes = (16, 16), (1, 1), (24, 10), (64, 128)
    textures = {f"s{n}": random.integers(1, 256, (*size, 4), np.uint8) for n, size in enumerate(sizes)}
    atlas = atlas_of(textures)
    for name, image in textures.items():
        assert np.array_equal(shown(atlas, name), image)


def test_no_filter_at_any_level_reaches_another_sprite(atlas_of):
    textures = {
        f"s{n}": flat((n * 20, 255 - n * 20, 7, 255), size) for n, size in enumerate((16, 8, 16, 24, 32, 16))
    }
    atlas = atlas_of(textures)
    atlas.add(map(atlas.sprites.id_of, textures))
    for level in range(len(atlas.levels)):
        for name, image in textures.items():
            assert (shown(atlas, name, level, margin=1) == image[0, 0]).all()


def test_mipmaps_average_light_and_ignore_the_colour_of_holes(atlas_of):
    stripes, holed = flat((0, 0, 0, 255)), flat(GREEN)
    stripes[::2], holed[::2] = 255, (255, 0, 255, 0)
    atlas = atlas_of({"stripes": stripes, "holed": holed})
    assert (shown(atlas, "stripes", 1)[..., :3] == round(255 * 0.5 ** (1 / 2.2))).all()
    for level in range(len(atlas.levels)):
        assert (shown(atlas, "holed", level)[..., :3] == GREEN[:3]).all()


@pytest.mark.parametrize("density", [0.3, 0.45, 0.7])
def test_leaves_do_not_thin_out(atlas_of, density):
    leaves = flat(GREEN, 64)
    leaves[np.random.default_rng(2).random((64, 64)) > density] = 0
    atlas = atlas_of({"leaves": leaves})
    for level in range(1, 4):
        assert (shown(atlas, "leaves", level)[..., 3] >= 128).mean() > density - 0.06


def test_translucent_sprites_keep_their_alpha(atlas_of):
    assert shown(atlas_of({"glass": flat((9, 9, 9, 70))}), "glass", 4).tolist() == [[[9, 9, 9, 70]]]


def test_the_layout_does_not_depend_on_the_order_of_loading(atlas_of):
    textures = {"a": flat(RED), "b": flat(GREEN, 32), "c": flat(BLUE)}
    first, second = atlas_of(textures), atlas_of(textures)
    first.add([first.sprites.id_of(name) for name in "abc"])
    second.add([second.sprites.id_of(name) for name in "cab"])
    assert np.array_equal(first.levels[0], second.levels[0])


def test_growing_moves_nothing_and_changes_the_generation(atlas_of):
    atlas = atlas_of({"small": flat(RED), "other": flat(GREEN), "large": flat(BLUE, 1024, 16)})
    shown(atlas, "small")
    before = atlas.texel_rects()[atlas.sprites.id_of("small")].copy()
    shown(atlas, "other")
    assert atlas.generation == 0
    assert (shown(atlas, "large") == BLUE).all()
    assert (atlas.generation, atlas.size) == (1, (2048, 1024))
    assert np.array_equal(atlas.texel_rects()[atlas.sprites.id_of("small")], before)
    assert (shown(atlas, "small", 3) == RED).all()


def test_what_cannot_fit_is_refused_by_name(atlas_of):
    with pytest.raises(InputError, match=r"minecraft:large: .* 256 texels wide"):
        shown(atlas_of({"large": flat(RED, 256)}, max_size=256), "large")


def colors_by_tick(atlas, ticks, level=0):
    colors = []
    for tick in range(ticks):
        atlas.animate(tick)
        colors.append(tuple(shown(atlas, "strip", level)[0, 0].tolist()))
    return colors


STRIP = np.concatenate([flat(RED), flat(GREEN), flat(BLUE)])


@pytest.mark.parametrize(
    ("image", "animation", "colors"),
    [
        (STRIP, {}, [RED, GREEN, BLUE, RED]),
        (STRIP, {"frametime": 2}, [RED, RED, GREEN, GREEN, BLUE, BLUE, RED]),
        (STRIP, {"frames": [2, {"index": 0, "time": 2}, 9]}, [BLUE, RED, RED, BLUE]),
        (STRIP.swapaxes(0, 1).copy(), {"width": 16}, [RED, GREEN, BLUE]),
        (STRIP, {"frametime": 4, "interpolate": True}, [RED, (150, 50, 0, 255), (100, 100, 0, 255)]),
    ],
)
@pytest.mark.parametrize("level", [0, 4])
def test_animation_by_tick(atlas_of, image, animation, colors, level):
    assert colors_by_tick(atlas_of({"strip": image}, animation), len(colors), level) == colors


def test_the_changes_alone_keep_a_copy_up_to_date(atlas_of):
    atlas = atlas_of({"strip": STRIP}, {"frametime": 2})
    shown(atlas, "strip")
    atlas.take_changes()
    copies = [level.copy() for level in atlas.levels]
    atlas.animate(1)
    assert atlas.take_changes() == []
    atlas.animate(2)
    (region,) = atlas.take_changes()
    for level, copy in enumerate(copies):
        x, y, width, height = region.at_level(level)
        copy[y : y + height, x : x + width] = atlas.pixels(region, level)
        assert np.array_equal(copy, atlas.levels[level])


def test_a_still_texture_does_not_take_a_lower_packs_animation(tmp_path):
    sprites = SpriteLibrary(
        open_packs([folder_pack(tmp_path, {"textures/block/water_still.png": flat(BLUE)})])
    )
    assert sprites[sprites.id_of("block/water_still")].animation is None
    assert sprites[sprites.id_of("block/lava_still")].animation is not None


def test_frames_larger_than_their_image_name_the_file(atlas_of, caplog):
    with left_out(caplog, r"strip\.png\.mcmeta: frames of 32x48 do not fit"):
        shown(atlas_of({"strip": STRIP}, {"width": 32}), "strip")


def test_sprites_past_the_limits_name_their_file(atlas_of, caplog):
    with left_out(caplog, r"wide\.png: .* 4096 texels a side"):
        shown(atlas_of({"wide": flat(RED, 4097, 1)}), "wide")
    with left_out(caplog, r"long\.png\.mcmeta: .* 4096 frames"):
        shown(atlas_of({"long": flat(RED, 1, 4097)}, {}), "long")
    with left_out(caplog, r"slow\.png\.mcmeta: .* 65,536 steps"):
        shown(atlas_of({"slow": flat(RED, 1, 2)}, {"frames": [0] * 65537}), "slow")


def test_the_textures_in_use_are_limited_together(tmp_path, monkeypatch):
    monkeypatch.setattr("game.assets.sprites.MAX_TOTAL_TEXELS", 2 * 32 * 32)
    files = {f"textures/block/{name}.png": flat((1, 2, 3, 255), 32) for name in "abc"}
    sprites = SpriteLibrary(open_packs([folder_pack(tmp_path, files)]))
    assert [sprites.id_of(f"block/{name}") for name in "aba"] == [1, 2, 1]
    with pytest.raises(InputError, match=r"c\.png: the textures in use are together past the limit"):
        sprites.id_of("block/c")
