import gc

import pearl
from pearl.backends.opengl.systems.interface import NativeContext


def test_a_closed_device_leaves_no_context_object_behind():
    def count():
        gc.collect()
        return sum(NativeContext in type(each).__mro__ for each in gc.get_objects())

    before = count()
    pearl.create_device("opengl", fallback=False).close()
    assert count() <= before
