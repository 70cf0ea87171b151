import os
import signal
import subprocess
import sys

import pytest

from tests.support.pictures import write_schem
from tests.support.systems import posix

pytestmark = posix("signals")

ENDLESS = "--orbit 3600 --size 256x256 --supersample 4"


def start(command, folder):
    """As a terminal would: in a group of its own, and hearing Ctrl-C even if this process does not."""
    return subprocess.Popen(
        [sys.executable, *command],
        cwd=folder,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def last_words(process):
    """All that it writes from here on. The pipe closes only when its workers have ended too."""
    words = process.communicate(timeout=60)[1]
    assert process.returncode == -signal.SIGINT
    return [line for line in words.splitlines() if not line.startswith("pearl: ")]


def test_ctrl_c_leaves_no_file(tmp_path):
    write_schem(tmp_path / "gold.schem", ["minecraft:gold_block"])
    with start(f"-m game render gold.schem -o turn.gif {ENDLESS}".split(), tmp_path) as process:
        next(line for line in process.stderr if "Frames" in line)
        process.send_signal(signal.SIGINT)
        assert last_words(process) == []
    assert [path.name for path in tmp_path.iterdir()] == ["gold.schem"]


@pytest.mark.parametrize("module", ["click", "numpy", "pearl.api"])
def test_ctrl_c_among_the_imports_is_silent(tmp_path, module):
    script = f"""
import signal, sys
sys.addaudithook(lambda event, args: event == "import" and args[0] == {module!r} and signal.raise_signal(2))
from game.cli.app import main
main()
"""
    with start(["-c", script, "render", "glass", "-o", "a.png"], tmp_path) as process:
        assert last_words(process) == []


@pytest.mark.parametrize("send", ["killpg", "kill"])
def test_ctrl_c_ends_the_workers_too(tmp_path, send):
    write_schem(tmp_path / "gold.schem", ["minecraft:gold_block"])
    line = f"render absent.schem gold.schem gold.schem -o out --jobs 2 {ENDLESS}"
    script = f"""
import sys, game.cli.console
game.cli.console.PATIENCE = 0
sys.argv[1:] = {line.split()}
from game.cli.app import main
main()
"""
    with start(["-c", script], tmp_path) as process:
        next(line for line in process.stderr if "Pictures: 1 of 3" in line)
        getattr(os, send)(process.pid, signal.SIGINT)
        assert last_words(process) == []
    assert not list((tmp_path / "out").iterdir())
