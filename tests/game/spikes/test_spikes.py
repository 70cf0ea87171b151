import json

import numpy as np
import pytest
from PIL import Image

from game.cli.app import run
from game.errors import InputError
from game.profiling.pie import section_color
from game.spikes.lab import SECTIONS, measure
from game.spikes.queue import MAX_LENGTH, Setup, parse_queue
from game.spikes.versus import sign_test, time_difference


def uploads(studio, queue, **switches):
    (reading,) = measure(studio, [Setup(parse_queue(queue), **switches)], frames=1, warm_up=0)
    return reading.uploads


def by_section(found):
    return {
        section: names for section in SECTIONS if (names := [u.what for u in found if u.section == section])
    }


def test_every_row_of_the_published_tables(studio, shared):
    cases = json.loads((shared / "spikes.json").read_text())["cases"]
    device = studio.system.device
    assert len(cases) == 27
    for case in cases:
        before = device.statistics.draw_calls
        found = uploads(studio, case["queue"], hitboxes=case["hitboxes"], hover=case["hover"])
        assert by_section(found) == case["uploads"], case
        assert device.statistics.draw_calls - before == len(found), case


@pytest.mark.parametrize(("one", "two"), [("C", "C,C"), ("v", "v,V")])
def test_two_alike_share_an_upload_of_twice_the_vertices(studio, one, two):
    assert [2 * upload.vertices for upload in uploads(studio, one)] == [
        each.vertices for each in uploads(studio, two)
    ]


def test_the_proposed_fix_lets_a_silverfish_join_its_spawner_past_a_chest(studio):
    assert by_section(uploads(studio, "v,C,V")) == {
        "entities.blockentities": ["silverfish", "chest"],
        "entities.unspecified": ["silverfish"],
    }
    assert by_section(uploads(studio, "v,C,V", separate_fallback_state=True)) == {
        "entities.blockentities": ["chest"],
        "entities.unspecified": ["silverfish"],
    }


@pytest.mark.parametrize("no_tool", "ed")
def test_a_tool_in_third_person_adds_a_last_upload_unless_a_skeletons_bow_has_one(studio, no_tool):
    def last(queue):
        return [each.what for each in uploads(studio, queue) if each.section == "entities.unspecified"]

    assert (last(f"{no_tool},V,C"), last("t,V,C")) == ([], ["item"])
    assert (last(f"{no_tool},K,C"), last("t,K,C")) == (["item"], ["item"])


def test_an_entity_has_a_shadow_and_a_spawners_mob_has_none(studio):
    assert by_section(uploads(studio, "z,V", shadows=True)) == {
        "entities.entities": ["zombie"],
        "entities.blockentities": ["shadow"],
        "entities.unspecified": ["silverfish"],
    }


def test_chunk_borders_flush_the_fallback_where_they_are_drawn(studio):
    assert by_section(uploads(studio, "V", chunk_borders=True)) == {
        "entities.unspecified": ["silverfish", "lines"]
    }
    assert by_section(uploads(studio, "V", chunk_borders=True, hover=True)) == {
        "outline": ["silverfish", "lines"]
    }


@pytest.mark.parametrize("letter", "vC")
def test_all_of_the_longest_queue_is_in_view(studio, letter):
    assert (
        uploads(studio, letter * MAX_LENGTH)[0].vertices == MAX_LENGTH * uploads(studio, letter)[0].vertices
    )


@pytest.mark.parametrize("text", ["v,C,Z", "[v, C, Z]", " v C Z ", "vCZ", "C,v,Z"])
def test_ways_to_write_a_queue(text):
    assert parse_queue(text) == ("v", "C", "Z")


@pytest.mark.parametrize("text", ["", "[]", "∅"])
def test_ways_to_write_the_empty_queue(text):
    assert parse_queue(text) == ()


@pytest.mark.parametrize(("text", "message"), [("v,c", "unknown letter 'c'"), ("v" * 257, "limit is 256")])
def test_a_wrong_queue_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_queue(text)


@pytest.mark.parametrize(
    ("above", "below", "p_value"), [(10, 0, 2 / 1024), (2, 8, 2 * (1 + 10 + 45) / 1024), (5, 5, 1), (0, 0, 1)]
)
def test_sign_test_is_the_binomial_tail(above, below, p_value):
    assert sign_test([1.0] * above + [0.0] * 3 + [-1.0] * below) == pytest.approx(p_value)


@pytest.mark.parametrize(("factor", "differs"), [(1.0, False), (1.03, False), (1.3, True), (0.7, True)])
def test_times_differ_only_by_a_clear_and_sizeable_shift(factor, differs):
    drift = np.linspace(100, 300, 400)
    first, second = drift * np.random.default_rng(1).lognormal(0, 0.05, (2, 400))
    assert time_difference(first.tolist(), (second * factor).tolist()).differs is differs


def test_the_command_prints_json_and_draws_the_pies(backend, tmp_path, capsys):
    arguments = ["[v, C, Z]", "--versus", "v,C,V", "--backend", backend, "--no-fallback", "--frames", "10"]
    assert run(["spikes", *arguments, "--json", "--pie", str(tmp_path / "pie.png")]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["backend"] == backend
    assert [(each["section"], each["what"]) for each in report["uploads"]] == [
        ("entities.blockentities", "silverfish"),
        ("entities.blockentities", "chest"),
        ("entities.unspecified", "zombie"),
    ]
    assert report["versus"]["uploads"][2] == {**report["uploads"][0], "section": "entities.unspecified"}
    assert [report["microseconds"][section] > 0 for section in SECTIONS] == [True, True, True, False]
    assert (report["findings"]["uploads_differ"], report["findings"]["upload_sections_differ"]) == (
        True,
        False,
    )
    colors = {color for _, color in Image.open(tmp_path / "pie.png").getcolors(1 << 16)}
    assert {tuple(section_color(name).to_bytes(4)[1:]) for name in ("blockentities", "unspecified")} <= colors


def test_the_command_prints_a_table_with_both_findings(capsys):
    assert run(["spikes", "[V]", "--versus", "V", "--hover", "--backend", "null", "--frames", "10"]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    for expected in (
        "[V] uploads",
        "silverfish (",
        "Uploads: they are the same.",
        "Times:",
        "sign test",
        "Vulkan",
    ):
        assert expected in printed


@pytest.mark.parametrize(
    ("arguments", "message"), [(["x"], "unknown letter"), (["V", "--pie", "no/where.png"], "folder")]
)
def test_the_command_refuses_mistakes(arguments, message, capsys):
    assert run(["spikes", *arguments]) == 2
    assert message in capsys.readouterr().err
