import numpy as np
import pytest

from game.assets.packs import Pack
from game.builtin.pack.files import open_packs
from game.builtin.pack.skins.canvas import FRONT, Skin
from game.builtin.pack.skins.catalogue import TEXTURES
from game.entities.objects.particles import KINDS
from tests.support.submissions import MOBS, dispatcher_for, skin_of, submit_mob


def test_a_face_is_painted_where_the_games_skins_have_it():
    skin = Skin("zombie")
    assert np.argwhere(skin.on("head", FRONT))[[0, -1]].tolist() == [[8, 8], [15, 15]]
    assert skin.points[8, 8].tolist() == [-3.5, -7.5, -4]
    skin.sketch("head", FRONT, "k..k", top=2, k=0x102030)
    assert np.argwhere(skin.pixels[..., 3]).tolist() == [[10, 10], [10, 13]]


def test_every_skin_has_the_name_and_size_of_the_games_and_none_of_its_pixels(vanilla_pack):
    vanilla = Pack.open(vanilla_pack("26.1"))
    for name, paint in TEXTURES.items():
        ours, theirs = paint(), vanilla.find(f"textures/{name}.png").image()
        assert (ours.shape, ours.dtype) == (theirs.shape, np.uint8), name
        assert (ours == theirs).all(axis=2)[ours[..., 3] > 0].mean() < 0.2, name


@pytest.mark.parametrize("mob", MOBS)
def test_every_layer_of_every_mob_has_a_skin(mob):
    for call in submit_mob(
        dispatcher_for(), mob, powered=1, variant="cold", equipment={"feet": "iron_boots"}
    ):
        assert TEXTURES[skin_of(call)]().shape[1::-1] == call.model.shape.texture_size


def test_every_particle_has_its_sprites():
    packs = open_packs()
    sprites = {sprite for kind in KINDS.values() for sprite in kind.sprites}
    assert {sprite for sprite in sprites if not packs.locate(f"textures/particle/{sprite}.png")} == set()
