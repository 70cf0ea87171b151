"""nucleation's side of the benchmarks: `python nucleation_jobs.py JOB STRUCTURE PACK_ZIP [OUT.png]`."""

import base64
import statistics
import sys
import time
from pathlib import Path

import nucleation

ROUNDS = 5


def render(structure, pack, out):
    config = nucleation.RenderConfig.create(1024, 1024)
    config.set_isometric()
    nucleation.Renderer.render_to_file_with_pack(
        nucleation.Schematic.load_from_file(structure), pack, config, out
    )


def print_median(work):
    times = []
    for _ in range(ROUNDS + 1):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    print(statistics.median(times[1:]))


def render_again(structure, pack, out):
    print_median(lambda: render(structure, pack, out))


def mesh(structure, pack):
    schematic, config = nucleation.Schematic.load_from_file(structure), nucleation.MeshConfig.create()
    config.set_ambient_occlusion(True)
    print_median(lambda: nucleation.MeshResult.create(schematic, pack, config))


def export(structure, pack, out):
    config = nucleation.MeshConfig.create()
    config.set_ambient_occlusion(True)
    result = nucleation.MeshResult.create(nucleation.Schematic.load_from_file(structure), pack, config)
    Path(out).write_bytes(base64.b64decode(result.glb_data_b64()))  # It gives the file in no other form.


def export_again(structure, pack, out):
    print_median(lambda: export(structure, pack, out))


if __name__ == "__main__":
    job, structure, pack_zip, *rest = sys.argv[1:]
    pack = nucleation.ResourcePack.from_bytes(Path(pack_zip).read_bytes())
    globals()[job.replace("-", "_")](structure, pack, *rest)
