"""Finds every fault in the files, shaders and post chains of packs, without drawing."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from game.assets.audit import read_every_file
from game.assets.bakery import ModelBakery
from game.assets.font import Font
from game.assets.packs import PackStack
from game.assets.resources import Resource
from game.entities.assets import EntityAssets
from game.entities.mobs.library import SpeciesLibrary
from game.entities.registry import EntityRenderers
from game.errors import InputError
from game.level.frame import ENTITY_OUTLINE
from game.level.game_check import GameCheck, pass_faults
from game.level.post.config import PassConfig, read_post_chain
from game.level.uniform_check import find_misfit
from game.rendertypes.pipelines.catalogue import PIPELINES
from game.rendertypes.pipelines.oit import oit_variants
from game.rendertypes.recording_source import RecordingSource
from game.rendertypes.shader_manager import ShaderManager, is_from_a_pack
from game.rendertypes.shader_versions import Version
from pearl.api import GpuDevice, RenderPipeline, ShaderError

_ADVICE_ON_THE_API = re.compile(
    r" Add BindGroupLayout\.of\(.*\)\.$|, or use device\.compile_glsl(, which assigns them)?"
)
"""What the API tells a programmer to do, and a pack's author cannot."""


@dataclass
class PackReport:
    """What a check found. A fault that many pipelines or both backends share is listed once."""

    faults: dict[object, str] = field(default_factory=dict)
    """Each message, by the place that it blames."""
    notes: list[str] = field(default_factory=list)
    files: int = 0
    pipelines: int = 0
    chains: int = 0
    unused: list[str] = field(default_factory=list)
    """The packs' shader files that nothing Pearl draws reads, and that were therefore not compiled."""

    def add(self, fault: ShaderError | InputError) -> None:
        """Note a fault, and those that came with it."""
        if isinstance(fault, InputError):
            self.faults[str(fault)] = str(fault)
        else:
            for each in fault, *fault.others:
                place = each.file, each.line or each.message
                self.faults.setdefault(place, _ADVICE_ON_THE_API.sub("", str(each)))


def _mob_readers(packs: PackStack) -> dict[str, Callable[[Resource, str], object]]:
    resources = EntityAssets(ModelBakery(packs), Font(packs), EntityRenderers())
    species = SpeciesLibrary(resources)
    return {
        "pearl/mobs/": lambda _, name: species.find(name),
        "pearl/gaits/": lambda _, name: species.find_gait(name),
        "pearl/shapes/": lambda _, name: resources.shapes.find(name),
    }


def check_packs(packs: PackStack, devices: Sequence[GpuDevice]) -> PackReport:
    """Compile, on each device, every pipeline and chain that reads a file of the packs."""
    shaders, report = ShaderManager(packs, pack_shaders=True), PackReport()
    report.files = read_every_file(packs, _mob_readers(packs))
    read: set[str] = set()
    game = GameCheck(devices[0], shaders)
    is_current = shaders.version is Version.V26_3
    for fault in game.core_faults() if is_current else ():
        report.add(fault)
    # Second, so that where both refuse a line, the game's reason is the one that is shown.
    for pipeline, files in changed_pipelines(devices[0], shaders):
        read |= files
        _check(pipeline, shaders, devices, report)
    for each in _post_passes(shaders, report):
        files = _pack_files(devices[0], each.pipeline, shaders)
        if files or is_from_a_pack(each.json.resource.source):
            read |= files
            _check(each, shaders, devices, report)
            for fault in game.faults(each.pipeline) if is_current else ():
                report.add(fault)
    if not is_current:
        report.notes.append(
            f"Its shaders are checked as those of Minecraft {shaders.version}. {Version.V26_3} would refuse them."
        )
    sources = (
        resource.source
        for pack, found in shaders.shader_packs.items()
        for id in found.outlines
        if found.version is not Version.TOO_OLD and (resource := pack.find(id))
    )
    report.faults |= {message: message for message in packs.faults.messages}
    report.unused = sorted(set(sources) - read - game.read)
    return report


def changed_pipelines(device: GpuDevice, shaders: ShaderManager) -> Iterator[tuple[RenderPipeline, set[str]]]:
    """Each pipeline of the catalogue that reads files of the packs, and its OIT variants, with those files."""
    for whole in PIPELINES:
        if files := _pack_files(device, whole, shaders):
            yield whole, files
            for variant in oit_variants(device, whole, shaders):
                yield variant, _pack_files(device, variant, shaders)


def _pack_files(device: GpuDevice, pipeline: RenderPipeline, shaders: ShaderManager) -> set[str]:
    files = RecordingSource.of(device, pipeline, shaders).files
    return {file.name for file in files if is_from_a_pack(file.name)}


def _post_passes(shaders: ShaderManager, report: PackReport) -> Iterator[PassConfig]:
    """The passes of every chain. Those with a mistake in their JSON go to the report instead."""
    for id in shaders.post_chain_ids():
        resource = shaders.get_post_chain(id)
        report.chains += bool(resource and is_from_a_pack(resource.source))
        faults: list[InputError] = []
        try:
            for step in read_post_chain(shaders, id, faults).passes:
                if id != ENTITY_OUTLINE and ENTITY_OUTLINE in (
                    step.output,
                    *(each.source for each in step.inputs),
                ):
                    faults.append(
                        step.json.fault(f"the game lets only its own outline chain use {ENTITY_OUTLINE}")
                    )
                faults.extend(pass_faults(step))
                yield step
        except InputError as fault:
            faults.append(fault)
        for each in faults:
            report.add(each)


def _check(
    subject: RenderPipeline | PassConfig,
    shaders: ShaderManager,
    devices: Sequence[GpuDevice],
    report: PackReport,
) -> None:
    report.pipelines += 1
    pipeline = subject.pipeline if isinstance(subject, PassConfig) else subject
    try:
        if isinstance(subject, PassConfig):
            subject.check_uniforms(shaders)
        elif misfit := find_misfit(pipeline, shaders):
            raise misfit.error
    except (ShaderError, InputError) as fault:
        report.add(fault)
        return
    for device in devices:
        try:
            device.compile_pipeline(pipeline, shaders).close()
        except ShaderError as fault:
            report.add(fault)
