from functools import cache

import numpy as np

from game.assets.packs import Pack
from game.builtin.pack.files import open_packs
from game.builtin.pack.skins import recipes
from game.builtin.pack.skins.canvas import FRONT, Skin
from game.builtin.pack.skins.catalogue import TEXTURES
from game.entities.objects.particles import KINDS
from tests.support.mobs import ADULTS, BABIES
from tests.support.submissions import dispatcher_for, skin_of, submit_mob

SKINS = {name: cache(paint) for name, paint in TEXTURES.items()}
SKINS |= {f"entity/{name}": cache(paint) for name, paint in recipes.TEXTURES.items()}


def test_a_face_is_painted_where_the_games_skins_have_it():
    skin = Skin("zombie")
    assert np.argwhere(skin.on("head", FRONT))[[0, -1]].tolist() == [[8, 8], [15, 15]]
    assert skin.points[8, 8].tolist() == [-3.5, -7.5, -4]
    skin.sketch("head", FRONT, "k..k", top=2, k=0x102030)
    assert np.argwhere(skin.pixels[..., 3]).tolist() == [[10, 10], [10, 13]]


def test_every_skin_has_the_name_and_proportions_of_the_games_and_none_of_its_pixels(vanilla_pack):
    vanilla = Pack.open(vanilla_pack("26.1"))
    for name, paint in SKINS.items():
        ours, theirs = paint(), vanilla.find(f"textures/{name}.png").image()
        step = 2 if "ghast" in name else 1  # The game has two texels to each pixel of a ghast.
        theirs = theirs[::step, ::step][: 32 if "conduit/wind" in name else None]  # Its first frame.
        assert (ours.shape, ours.dtype) == (theirs.shape, np.uint8), name
        assert (ours == theirs).all(axis=2)[ours[..., 3] > 0].mean() < 0.2, name


def test_every_look_of_every_mob_has_skins_that_fit_and_every_recipe_is_worn():
    dispatcher, worn = dispatcher_for(), {}
    for mob, data in ADULTS + BABIES:
        calls = submit_mob(dispatcher, mob, **data)
        worn |= {skin_of(call): call.model.shape for call in calls if call.kind == "model"}
    for name, shape in worn.items():
        assert SKINS[name]().shape[1::-1] == shape.texture_size, name
    assert {f"entity/{name}" for name in recipes.TEXTURES} <= worn.keys()


def test_every_particle_has_its_sprites():
    packs = open_packs()
    sprites = {sprite for kind in KINDS.values() for sprite in kind.sprites}
    assert {sprite for sprite in sprites if not packs.locate(f"textures/particle/{sprite}.png")} == set()
