import json

import pytest

from game.profiling.profiler import ActiveProfiler, Profiler, ProfilerError


def run_frame(profiler):
    """Reads the clock 8 times: root opens at the 1st, level at the 2nd, and sky and terrain take one step each."""
    profiler.start_frame()
    with profiler.section("level"):
        profiler.push("sky")
        profiler.pop_push("terrain")
        profiler.pop()
    profiler.end_frame()


def stepping(**options):
    return ActiveProfiler(clock=iter(range(0, 10**6, 1000)).__next__, **options)


def test_sections_nest_and_add_up_over_frames():
    profiler = stepping()
    run_frame(profiler)
    run_frame(profiler)
    root = profiler.results()
    assert (root.count, root.nanoseconds) == (2, 14_000)
    assert [(each.name, each.nanoseconds) for each in root.find("level").slices()] == [
        ("unspecified", 6000),
        ("sky", 2000),
        ("terrain", 2000),
    ]
    assert root.find("level.unspecified").nanoseconds == 6000
    assert root.find("level.clouds") is None


def test_path_follows_the_open_sections():
    profiler = ActiveProfiler()
    profiler.start_frame()
    profiler.push("level")
    profiler.push("sky")
    profiler.pop_push("terrain")
    assert profiler.path == "root.level.terrain"


def test_reset_forgets_the_totals_and_keeps_the_trace():
    profiler = stepping(trace=True)
    run_frame(profiler)
    profiler.reset()
    assert profiler.results().count == 0
    events = json.loads(json.dumps(profiler.chrome_trace()))["traceEvents"]
    assert [(each["name"], each["ph"], each["ts"], each["dur"]) for each in events] == [
        ("root", "X", 0, 7),
        ("level", "X", 1, 5),
        ("sky", "X", 2, 1),
        ("terrain", "X", 4, 1),
    ]


@pytest.mark.parametrize(
    ("calls", "message"),
    [
        (["push"], "no frame is open"),
        (["start_frame", "pop"], "no section is open"),
        (["start_frame", "push", "end_frame"], r"in root\.sky"),
        (["start_frame", "start_frame"], "still open"),
        (["start_frame", "reset"], "a frame is open"),
    ],
)
def test_unbalanced_calls_are_refused(calls, message):
    profiler = ActiveProfiler()
    *fine, wrong = [
        (lambda: profiler.push("sky")) if name == "push" else getattr(profiler, name) for name in calls
    ]
    for call in fine:
        call()
    with pytest.raises(ProfilerError, match=message):
        wrong()


def test_the_profiler_that_is_off_has_no_state():
    profiler = Profiler()
    run_frame(profiler)
    assert not hasattr(profiler, "__dict__")
