"""What a program drops without closing is released, with a warning, and what it still holds is not."""

import gc
import sys
import threading
import warnings

import pytest

import pearl
from pearl.api import BufferUsage, GpuFormat, TextureUsage
from pearl.backends.null import NullBackend
from pearl.conformance.drawing import LOW, RED, paint, painted, picture, triangles
from pearl.conformance.harness import Harness
from tests.support.processes import run_python

pytestmark = pytest.mark.filterwarnings("ignore::ResourceWarning")


class Ledger(NullBackend):
    """Notes each handle that is made and released, and on which thread the device is closed."""

    def create_device(self, window, adapter):
        device = super().create_device(window, adapter)
        self.made, self.released, self.closed_on = [], [], []
        for name in "create_buffer", "create_mapped_buffer", "create_texture", "create_texture_view":
            setattr(device, name, self._noting(getattr(device, name)))
        device.release = self.released.append
        device.close = lambda: self.closed_on.append(threading.current_thread())
        return device

    def _noting(self, make):
        return lambda *arguments: (self.made.append(make(*arguments)), self.made[-1])[1]

    def order(self):
        """The handles that were released, by the order in which they were made."""
        return [n for handle in self.released for n, made in enumerate(self.made) if made is handle]


@pytest.fixture
def ledger():
    gc.collect()
    gc.disable()
    yield Ledger()
    gc.enable()


def texture(device, side=4):
    return device.create_texture("sky", TextureUsage.RENDER_ATTACHMENT, GpuFormat.RGBA8_UNORM, side, side)


def submit(device, times):
    for _ in range(times):
        device.create_command_encoder().submit()


def test_a_dropped_texture_goes_after_its_views_once_the_gpu_is_done(ledger):
    with pearl.create_device(ledger) as device:
        sky = texture(device)
        device.create_command_encoder().render_pass("clear", sky).close()
        view = device.create_texture_view(sky)
        del sky
        submit(device, 3)
        assert ledger.order() == []
        with pytest.warns(ResourceWarning, match='texture "sky" was dropped') as heard:
            del view
        assert [warning.filename for warning in heard] == [__file__]
        assert device.live_resources() == []
        submit(device, 2)
        assert ledger.order() == []
        submit(device, 1)
        assert ledger.order() == [2, 1, 0]
    assert ledger.order() == [2, 1, 0]


def test_a_program_that_drops_textures_and_never_submits_holds_only_so_many(ledger):
    with pearl.create_device(ledger) as device:
        for _ in range(40):
            texture(device, 4096)  # 64 MB.
        assert len(ledger.order()) >= 35


def test_what_was_closed_gives_no_warning(ledger):
    with warnings.catch_warnings(record=True, action="always") as heard:
        with pearl.create_device(ledger) as device:
            closed_by_the_device = texture(device)
            with texture(device) as sky:
                device.create_texture_view(sky)
        del device, sky, closed_by_the_device
    assert heard == []
    assert ledger.order() == [2, 1, 0]


def test_a_dropped_device_lasts_as_long_as_anything_of_it_is_held(ledger):
    device = pearl.create_device(ledger)
    encoder, buffer = device.create_command_encoder(), device.create_buffer("b", BufferUsage.COPY_DST, 4)
    del device
    encoder.copy_to_buffer(encoder.transient_memory.upload(bytes(4)), buffer)
    del encoder
    assert (ledger.order(), ledger.closed_on) == ([], [])
    with pytest.warns(ResourceWarning) as heard:
        del buffer
    assert 'null device "Null device" was dropped' in str(heard[-1].message)
    assert (ledger.order(), ledger.closed_on) == ([1, 0], [threading.current_thread()])


def test_a_device_dropped_on_another_thread_is_closed_by_its_own(ledger):
    held = [pearl.create_device(ledger)]
    stranger = threading.Thread(target=held.clear)
    stranger.start()
    stranger.join()
    assert ledger.closed_on == []
    pearl.create_device("null").close()
    assert ledger.closed_on == [threading.current_thread()]


def test_a_device_collected_in_the_middle_of_anothers_pass_does_it_no_harm(ledger, device, backend):
    lost, gpu = Harness(pearl.create_device(backend, fallback=False), backend), Harness(device, backend)
    painted(lost, triangles((LOW, RED)))
    lost.encoder.render_pass("never closed", lost.target())
    target = gpu.target()
    with gpu.encoder.render_pass("interrupted", target) as drawing:
        paint(gpu, drawing, triangles((LOW, (0, 0, 0, 0))))
        del lost
        with pytest.warns(ResourceWarning, match=f"{backend} device|texture|buffer|pipeline"):
            gc.collect()
        paint(gpu, drawing, triangles((LOW, RED)))
    gpu.expect(target, picture((LOW, RED)))


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_dropped_devices_leave_no_threads(backend):
    code = f"""
        import os, pearl
        from pearl.conformance.drawing import *

        for _ in range(3):
            gpu = Harness(pearl.create_device("{backend}", fallback=False), "")
            painted(gpu, triangles((LOW, RED)))
            gpu.encoder.transient_memory.upload(b"data")
            gpu.encoder.submit()
            del gpu
            print(len(os.listdir("/proc/self/task")))
        kept_to_the_end = pearl.create_device("{backend}", fallback=False)
    """
    result = run_python(code)
    assert len(set(result.stdout.split())) == 1
    assert result.stderr == ""
