"""Compiled pipelines by their record: made on a miss, or many at once on worker threads."""

import time
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from pearl.api import (
    CompiledRenderPipeline,
    GpuDevice,
    PreparedPipeline,
    RenderPipeline,
    ShaderError,
    ShaderSource,
)
from pearl.api.resources import Closeable

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor


class PipelineReloadError(ShaderError):
    """Required pipelines did not compile. `faults` has each error; `file` and `line` are the first's."""

    def __init__(self, faults: Mapping[str, ShaderError]) -> None:
        first = next(iter(faults.values()))
        super().__init__(first.message, first.file, first.line)
        self.faults = dict(faults)
        self.args = (self.faults,)

    def __str__(self) -> str:
        # Many pipelines share a shader, and so a fault.
        return "\n".join(dict.fromkeys(str(fault) for fault in self.faults.values()))


class PipelineCache(Closeable):
    """The pipelines compiled from one source of shaders."""

    def __init__(self, device: GpuDevice, shader_source: ShaderSource | None = None) -> None:
        self.shader_source = shader_source
        self._device = device
        self._compiled: dict[RenderPipeline, CompiledRenderPipeline] = {}
        self._jobs: dict[RenderPipeline, Future[PreparedPipeline]] = {}
        self._workers: ThreadPoolExecutor | None = None

    @property
    def pipelines(self) -> list[RenderPipeline]:
        """What has been compiled, oldest first."""
        return list(self._compiled)

    def get(self, pipeline: RenderPipeline) -> CompiledRenderPipeline:
        """The compiled pipeline. A miss compiles it while the caller waits, and may raise `ShaderError`."""
        compiled = self._compiled.get(pipeline)
        if compiled is None:
            job = self._jobs.pop(pipeline, None)
            prepared = pipeline if job is None or job.cancel() else job.result()
            compiled = self._compiled[pipeline] = self._device.compile_pipeline(prepared, self.shader_source)
        return compiled

    def compile_all(self, pipelines: Iterable[RenderPipeline]) -> dict[RenderPipeline, ShaderError]:
        """Compile what is missing, and return the fault of each pipeline that fails.

        Workers make and check the SPIR-V, while this thread hands the finished ones to the driver.
        """
        self.prepare(pipelines)
        return self.finish_prepared()

    def prepare(self, pipelines: Iterable[RenderPipeline]) -> None:
        """Set workers to make and check the SPIR-V of what is missing, and return at once."""
        from concurrent.futures import ThreadPoolExecutor

        self._workers = self._workers or ThreadPoolExecutor(thread_name_prefix="pearl-shaders")
        for each in pipelines:
            if each not in self._compiled and each not in self._jobs:
                self._jobs[each] = self._workers.submit(
                    self._device.prepare_pipeline, each, self.shader_source
                )

    @property
    def is_preparing(self) -> bool:
        """Whether `finish_prepared` has anything left to do."""
        return bool(self._jobs)

    def finish_prepared(self, seconds: float | None = None) -> dict[RenderPipeline, ShaderError]:
        """Hand the prepared pipelines to the driver, and return the fault of each that fails.

        With `seconds`, it waits for no worker, and starts on no further pipeline after so long.
        """
        faults, start = {}, time.monotonic()
        for pipeline, job in list(self._jobs.items()):
            if seconds is None or job.done():
                try:
                    job.exception()  # Waiting first leaves the work with the workers.
                    self.get(pipeline)
                except ShaderError as fault:
                    faults[pipeline] = fault
                if seconds is not None and time.monotonic() - start >= seconds:
                    break
        if not self._jobs:
            self._stop_workers()
        return faults

    def close(self) -> None:
        self._stop_workers()
        while self._compiled:
            self._compiled.popitem()[1].close()

    def _stop_workers(self) -> None:
        self._jobs.clear()
        if self._workers is not None:
            self._workers.shutdown(cancel_futures=True)
            self._workers = None
