from concurrent.futures import ThreadPoolExecutor

import pytest

from pearl.disk_cache import remember


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PEARL_CACHE_DIR", str(tmp_path))
    return tmp_path / "kind"


def test_each_content_is_made_once():
    asked = [(b"a", b"first"), (b"b", b"second"), (b"a", b"third")]
    assert [remember("kind", content, value.strip) for content, value in asked] == [
        b"first",
        b"second",
        b"first",
    ]


@pytest.mark.parametrize(
    "damage", [lambda entry: b"", lambda entry: entry[:-1], lambda entry: entry.swapcase()]
)
def test_a_damaged_entry_is_made_again(folder, damage):
    remember("kind", b"a", lambda: b"old")
    (entry,) = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert remember("kind", b"a", lambda: b"new") == b"new"
    assert remember("kind", b"a", lambda: b"newer") == b"new"


def test_a_folder_that_cannot_be_written_only_costs_time(folder):
    folder.write_text("a file is in the way")
    assert [remember("kind", b"a", value.strip) for value in (b"one", b"two")] == [b"one", b"two"]


def test_writers_that_race_leave_one_whole_entry(folder):
    value = bytes(range(256)) * 1000
    with ThreadPoolExecutor(8) as workers:
        assert set(workers.map(lambda _: remember("kind", b"a", lambda: value), range(32))) == {value}
    assert len(list(folder.iterdir())) == 1
