import random

import pytest

from game.maps.lanes import Lanes


def test_each_worker_goes_on_where_it_stopped_and_then_takes_the_far_half_of_anothers():
    lanes = Lanes(range(24), 2, 3)
    quick, slow = lanes.take(), lanes.take()
    assert (quick, slow) == ([0, 1, 2], [12, 13, 14])
    done = list(quick)
    while done[-1] < 12:
        done += (quick := lanes.take(quick))
    assert done == [*range(12), 19, 20, 21]
    assert lanes.take(slow) == [15, 16]


@pytest.mark.parametrize(("count", "workers", "ahead"), [(0, 2, 2), (1, 4, 4), (7, 3, 6), (500, 16, 16)])
def test_every_tile_is_taken_once_in_whatever_order_tasks_end(count, workers, ahead):
    lanes, chance, done = Lanes(range(count), workers, 12), random.Random(0), []
    tasks = [task for _ in range(ahead) if (task := lanes.take())]
    while tasks:
        done += (ended := tasks.pop(chance.randrange(len(tasks))))
        tasks += filter(None, [lanes.take(ended)])
    assert sorted(done) == list(range(count))
