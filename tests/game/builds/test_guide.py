import builtins

import numpy as np
import pytest
from PIL import Image

import game
from game.builds.sheets import GHOST_OPACITY, OUTLINE
from game.camera import ISOMETRIC_PITCH
from game.cli.app import run
from tests.support.packs import flat, folder_pack
from tests.support.saves import chunk, section, sponge, write_nbt, write_region

RED, BLUE = (255, 0, 0), (0, 0, 255)
SCALE = 20


@pytest.fixture
def steps(tmp_path):
    """Red at (0, 0, 0) and (2, 0, 1); blue over the first; an empty layer; and red again over the first."""
    world = game.World()
    for place, block in {(0, 0, 0): "dirt", (2, 0, 1): "dirt", (0, 1, 0): "clay", (0, 3, 0): "dirt"}.items():
        world.set_block(*place, block)
    textures = {"textures/block/dirt.png": flat((*RED, 255)), "textures/block/clay.png": flat((*BLUE, 255))}
    pack = folder_pack(tmp_path / "pack", textures)
    return lambda **options: game.layers(world, tmp_path / "guide", pack=pack, scale=SCALE, **options)


def cells(step):
    """[z, x] -> the colour in the middle of each of the 3 by 2 cells, which lie in the middle of the sheet."""
    picture = np.asarray(Image.open(step.picture))
    top, left = (picture.shape[0] - 2 * SCALE) // 2, (picture.shape[1] - 3 * SCALE) // 2
    return picture[top + SCALE // 2 :: SCALE, left + SCALE // 2 :: SCALE][:2, :3].astype(int)


def test_from_above_each_layer_lies_over_the_ghost_of_the_last(steps):
    guide = steps()
    assert [(step.y, step.materials.items) for step in guide] == [
        (0, {"minecraft:dirt": 2}),
        (1, {"minecraft:clay": 1}),
        (2, {}),
        (3, {"minecraft:dirt": 1}),
    ]
    assert len({Image.open(step.picture).size for step in guide}) == 1
    white, faint = (255, 255, 255), round(255 * (1 - GHOST_OPACITY))
    assert np.allclose(cells(guide[0]), [[RED, white, white], [white, white, RED]], atol=2)
    assert np.allclose(cells(guide[1]), [[BLUE, white, white], [white, white, (255, faint, faint)]], atol=2)
    assert np.allclose(cells(guide[2])[0, 0], (faint, faint, 255), atol=2)


def test_from_the_side_a_place_in_the_grid_is_the_same_on_every_sheet(steps):
    first, second, _, last = (
        np.asarray(Image.open(step.picture)).astype(int) for step in steps(isometric=True)
    )
    top_of_red, top_of_blue = ((np.abs(p - c) < 3).all(axis=2) for p, c in ((last, RED), (second, BLUE)))
    assert top_of_red.sum() == pytest.approx(SCALE**2 * np.sin(np.radians(ISOMETRIC_PITCH)), rel=0.05)
    assert np.array_equal(top_of_red, top_of_blue)
    assert np.allclose(first[top_of_red], RED, atol=2)


@pytest.mark.parametrize("block", ["poppy", "ladder", "fern"])
def test_from_above_a_block_of_upright_faces_shows_its_texture(tmp_path, block):
    world = game.World()
    world.set_block(-3, 0, 5, block)
    world.set_block(-1, 0, 6, block)
    pack = folder_pack(tmp_path / "pack", {f"textures/block/{block}.png": flat((*RED, 255))})
    (step,) = game.layers(world, tmp_path / "guide", pack=pack, scale=SCALE)
    white, red = (255, 255, 255), (0x7C, 0, 0) if block == "fern" else RED  # Grass's tint is 7cbd6b.
    assert np.array_equal(cells(step), [[red, white, white], [white, white, red]])


@pytest.mark.parametrize(("block", "alpha"), [("snow_block", 255), ("white_stained_glass", 100)])
def test_a_block_as_white_as_the_paper_shows_by_its_outline(tmp_path, block, alpha):
    world = game.World()
    world.set_block(0, 0, 0, "dirt")
    world.set_block(4, 0, 4, "dirt")
    world.set_block(2, 2, 2, block)
    pack = folder_pack(tmp_path / "pack", {f"textures/block/{block}.png": flat((255, 255, 255, alpha))})
    last = game.layers(world, tmp_path / "guide", pack=pack, scale=SCALE)[-1]
    picture = np.asarray(Image.open(last.picture))
    outlined = np.argwhere(((picture > 70) & (picture <= OUTLINE[:3])).all(axis=2))
    corner = np.subtract(picture.shape[:2], SCALE) // 2
    around = ((outlined >= corner - 1) & (outlined <= corner + SCALE)).all(axis=1)
    assert around.sum() == 4 * SCALE


def test_entities_under_the_floor_and_in_a_layer_of_no_blocks_are_in_the_guide(tmp_path):
    world = game.World()
    world.set_block(0, 0, 0, "stone")
    world.set_block(2, 3, 1, "stone")
    world.add_entity(game.Entity("item_frame", (0.5, -0.03, 0.5)))
    world.add_entity(game.Entity("minecart", (1.5, 2, 0.5)))
    guide = game.layers(world, tmp_path, scale=SCALE)
    assert game.Materials.together(step.materials for step in guide) == game.materials(world)
    assert (cells(guide[2])[0, 1] < 250).all()


def test_a_second_guide_replaces_the_first_and_nothing_else(steps, tmp_path):
    steps()
    (tmp_path / "guide/notes.txt").touch()
    steps(crop=(0, 0, 0, 2, 0, 1))
    assert sorted(file.name for file in (tmp_path / "guide").iterdir()) == [
        "index.html",
        "layer-0001.png",
        "notes.txt",
    ]
    (tmp_path / "guide/index.html").write_text("Mine")
    with pytest.raises(game.InputError, match="not a build guide"):
        steps()


@pytest.mark.extended
def test_the_page_steps_through_the_layers_and_keeps_names_as_text(tmp_path, open_page):
    odd = "<img><b>:$title"
    file = write_nbt(tmp_path / "<b>house.schem", sponge(["stone", odd, "glass"], [0, 1, 2], (1, 3, 1)))
    assert run(["layers", str(file), "-o", str(tmp_path / "guide")]) == 0
    page = open_page(tmp_path / "guide/index.html")

    def shown():
        page.wait_for_function("document.querySelector('section:not([hidden]) img').naturalWidth > 0")
        return page.locator("section:visible td").first.inner_text()

    assert (page.locator("h1").inner_text(), shown()) == ("<b>house.schem", "stone")
    page.click("#next")
    assert shown() == odd
    page.keyboard.press("ArrowRight")
    page.reload()
    assert (shown(), page.locator("#next").is_disabled()) == ("glass", True)


def test_pictures_of_no_guide_are_kept_but_a_guide_cut_short_is_replaced(tmp_path):
    def interrupt(task, *_):
        if task == "Drawing layers":
            raise KeyboardInterrupt

    world, picture = game.World(), tmp_path / "layer-0001.png"
    world.set_block(0, 0, 0, "stone")
    picture.write_text("mine")
    with pytest.raises(game.InputError, match="of no build guide"):
        game.layers(world, tmp_path)
    assert picture.read_text() == "mine"
    picture.unlink()
    with pytest.raises(KeyboardInterrupt):
        game.layers(world, tmp_path, progress=interrupt)
    assert picture.exists()
    assert [step.picture for step in game.layers(world, tmp_path)] == [picture]


@pytest.mark.parametrize("job", ["layers", "map"])
def test_a_folder_of_output_is_never_made_inside_the_world(tmp_path, job):
    write_region(tmp_path / "region/r.0.0.mca", {(0, 0): chunk(0, 0, [section(0, fill="stone")])})
    with pytest.raises(game.InputError, match="never writes to an input"):
        getattr(game, job)(tmp_path, tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["region"]


def test_importing_every_name_leaves_pythons_own_alone():
    assert set(game.__all__).isdisjoint(dir(builtins))
