"""A map's page, in a browser with no network."""

import functools
import http.server
import re
import threading

import pytest

import game
from tests.support.maps import land, write_world
from tests.support.saves import chunk, section
from tests.support.systems import posix

pytestmark = pytest.mark.extended

MIDDLE = 640, 360
LOADED = "document.querySelectorAll('img.leaflet-tile-loaded').length > 0"


@pytest.fixture(scope="module")
def maps(tmp_path_factory):
    """Flat land from x -32 to 47, with a tower at chunk (1, 0) whose top blocks are at y 79."""
    folder = tmp_path_factory.mktemp("maps")
    tower = chunk(1, 0, [section(y, fill="bricks") for y in range(5)])
    world = write_world(folder / "world", [tower, *(land(x, 0) for x in (-2, -1, 0, 2))])
    for view in "top", "isometric":
        game.map(world, folder / view, view=view, scale=8)
    return folder


def go_to(page, address):
    page.evaluate("address => location.hash = address", address)
    page.wait_for_function("address => shownAddress === address", arg=address)


def wait_for_block(page, text):
    page.wait_for_function(
        "text => document.getElementById('block').textContent === text", arg=text, timeout=20_000
    )


def place(page):
    return [float(each) for each in page.evaluate("location.hash")[1:].split(",")]


def test_the_page_pans_and_zooms_and_keeps_its_place_in_the_address(maps, open_page):
    page = open_page(maps / "top/index.html")
    page.wait_for_function(LOADED)
    go_to(page, "#0,0,0")
    page.keyboard.press("ArrowRight")  # With no click before it. A press moves 80 pixels.
    page.wait_for_function("location.hash === '#10,0,0'")
    go_to(page, "#-20.5,3.5,0")
    page.mouse.move(*MIDDLE)
    wait_for_block(page, "x -21, z 3")
    page.mouse.move(MIDDLE[0] + 80, MIDDLE[1] + 16)
    wait_for_block(page, "x -11, z 5")

    page.evaluate("map.options.inertia = false")
    page.mouse.down()
    page.mouse.move(*MIDDLE, steps=4)
    page.mouse.up()
    page.wait_for_function("location.hash === '#-10.5,5.5,0'")
    page.click(".leaflet-control-zoom-in")
    page.wait_for_function("location.hash.endsWith(',1')")
    page.reload()
    page.wait_for_function(LOADED)
    assert place(page) == pytest.approx([-10.5, 5.5, 1], abs=0.2)
    go_to(page, "#0,0,-1")
    page.wait_for_function(
        "[...document.images].some(each => each.src.includes('tiles/19/') && each.naturalWidth)"
    )


def test_an_isometric_page_knows_the_height_of_the_block_under_the_pointer(maps, open_page):
    page = open_page(maps / "isometric/index.html")
    go_to(page, "#0,0,0")
    # From the south-east, and 30 degrees above: the address is the place at sea level, y 63.
    for x, y, z in (24, 79, 8), (-20, 15, 5):
        across, along, up = x - z, x + z + 1, y + 1 - 63
        page.mouse.move(
            MIDDLE[0] + 8 * across * 0.5**0.5, MIDDLE[1] + 8 * (along * 0.5**1.5 - up * 0.75**0.5)
        )
        wait_for_block(page, f"x {x}, y {y}, z {z}")
    page.mouse.move(5, 700)
    wait_for_block(page, "")


def test_fingers_pinch_and_tap_on_a_page_from_a_static_server(maps, chromium):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=maps)
    with (
        http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server,
        chromium.new_context(has_touch=True) as context,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        home, answers, page = f"http://127.0.0.1:{server.server_port}/top/", [], context.new_page()
        page.on("response", lambda response: answers.append((response.url.startswith(home), response.status)))
        page.goto(home + "#4.5,4.5,0")
        page.wait_for_function(LOADED)
        page.touchscreen.tap(*MIDDLE)
        wait_for_block(page, "x 4, z 4")
        session = context.new_cdp_session(page)
        for kind, gap in ("touchStart", 50), ("touchMove", 80), ("touchMove", 100), ("touchEnd", 0):
            fingers = [
                {"x": MIDDLE[0] + side * gap, "y": MIDDLE[1], "id": side + 1} for side in (-1, 1) if gap
            ]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        page.wait_for_function("location.hash.endsWith(',1')")
        server.shutdown()
    assert set(answers) == {(True, 200)}


@posix("file names")
def test_a_worlds_name_stays_text(tmp_path, open_page):
    name = '<!--<script><img src=x onerror=alert(1)> $title & "é"'
    game.map(write_world(tmp_path / name, [land(0, 0)]), tmp_path / "map", scale=1)
    page = open_page(tmp_path / "map/index.html")
    page.wait_for_function(LOADED)
    assert page.title() == page.text_content("#name") == name
    assert re.fullmatch(r"#[-\d.]+,[-\d.]+,-?\d+", page.evaluate("location.hash"))
