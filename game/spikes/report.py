"""The lab's readings as JSON, and as a table for the terminal."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from game.spikes.lab import SECTIONS, SUBMIT, Reading
from game.spikes.versus import TEST, Comparison, compare

MEANING = (
    "Times are the render thread's, as medians over the frames. On OpenGL an upload calls the driver at "
    "once, so that cost shows in the upload's section. On Vulkan an upload is only recorded, and much of "
    "its cost falls at submit: there the sections show building and recording, and spikes are flatter."
)


def as_json(readings: Sequence[Reading], backend: str) -> dict[str, object]:
    """The first reading at the top level, and a second under `versus` with the findings."""
    document = {
        "backend": backend,
        "frames": len(readings[0].frames),
        **_reading_json(readings[0]),
        "note": MEANING,
    }
    if len(readings) > 1:
        comparison = compare(*readings)
        document["versus"] = _reading_json(readings[1])
        document["findings"] = {
            "uploads_differ": comparison.uploads_differ,
            "upload_sections_differ": comparison.upload_sections_differ,
            "times_differ": comparison.times_differ,
            "test": TEST,
            "sections": {name: difference._asdict() for name, difference in comparison.sections.items()},
        }
    return document


def _reading_json(reading: Reading) -> dict[str, object]:
    return {
        "queue": list(reading.setup.queue),
        "uploads": [upload._asdict() for upload in reading.uploads],
        "microseconds": {section: round(reading.microseconds(section), 2) for section in SECTIONS},
        "submit_microseconds": round(reading.microseconds(SUBMIT), 2),
    }


def as_text(readings: Sequence[Reading], backend: str) -> RenderableType:
    """One row for each section, with the readings side by side, and then the findings."""
    table = Table(title=f"{len(readings[0].frames)} frames on {backend}")
    table.add_column("Section", no_wrap=True)
    for reading in readings:
        table.add_column(Text(f"{reading.setup} uploads (vertices)"))
        table.add_column("µs", justify="right")
    for section in (*SECTIONS, SUBMIT):
        cells = ["submit" if section == SUBMIT else section]
        for reading in readings:
            uploads = (
                f"{each.what} ({each.vertices})" for each in reading.uploads if each.section == section
            )
            cells += "\n".join(uploads), f"{reading.microseconds(section):.0f}"
        table.add_row(*cells)
    findings = _findings(compare(*readings)) if len(readings) > 1 else []
    return Group(table, *map(Text, findings), Text(MEANING, style="dim"))


def _findings(comparison: Comparison) -> list[str]:
    if comparison.upload_sections_differ:
        uploads = "they differ, and fall in different sections."
    elif comparison.uploads_differ:
        uploads = "they differ in what they hold, but each section has as many in both."
    else:
        uploads = "they are the same."
    differing = [
        f"{name} ({difference.microseconds:+.0f} µs, p = {difference.p_value:.1g})"
        for name, difference in comparison.sections.items()
        if difference.differs
    ]
    times = f"they differ in {', '.join(differing)}." if differing else "no difference was found."
    return [f"Uploads: {uploads}", f"Times: {times}", f"Test: {TEST}."]
