"""How load, check and export grow with ten times the elements, and how fast the worst files are refused."""

import json
import math
import resource
import subprocess
import sys
import tempfile
import time
import tracemalloc
import zlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import pypdf
from pypdf.generic import NameObject

from trenchrun import limits
from trenchrun.checks.validation import find_problems
from trenchrun.scenario.elements import Kind, Piece
from trenchrun.scenario.model import Board, Scenario
from trenchrun.scenario.reading import load_scenario
from trenchrun.scenario.templates import load_template
from trenchrun.scenario.writing import save_scenario, scenario_to_document


def crowded(elements: int, nudge: float) -> Scenario:
    """`classic` in the corner of the largest board, and a grid of stations, turrets and obstacles beside it.

    A different `nudge` each run keeps caches from answering.
    """
    scenario = replace(load_template("classic"), board=Board(limits.BOARD_MAX_MM, limits.BOARD_MAX_MM))
    kinds = [Kind.SURFACE_TURRET, Kind.OBSTACLE, Kind.SURFACE_TURRET, Kind.LABEL, Kind.POWER_STATION]
    extra = []
    for number in range(elements - len(scenario.elements)):
        cell, place = divmod(number, len(kinds))
        x, y = 1600 + 560 * (cell % 14), 300 + 300 * (cell // 14) + nudge
        center = (x + 280, y) if kinds[place] is Kind.POWER_STATION else (x, y + 50 * place)
        extra.append(Piece(f"extra-{number}", kinds[place], center))
    scenario = scenario.with_elements(*extra)
    return scenario.with_setting("setup.stations", len(scenario.pieces(Kind.POWER_STATION)) + 4)


def cost(prepare: Callable[[float], Callable[[], object]]) -> tuple[float, float]:
    """The least processor time of three runs, and the peak of Python's memory in a fourth."""
    seconds = math.inf
    for run in range(3):
        work, start = prepare(run), time.process_time()
        work()
        seconds = min(seconds, time.process_time() - start)
    work = prepare(3)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def growth(folder: Path) -> None:
    from trenchrun import export_scenario

    def stage(name: str, elements: int, nudge: float) -> Callable[[], object]:
        scenario, path = crowded(elements, nudge), folder / "crowded.trench.json"
        save_scenario(scenario, path)
        return {
            "load": lambda: load_scenario(path),
            "check": lambda: find_problems(scenario),
            "export": lambda: export_scenario(scenario, folder / "mat.pdf", layout="mat", force=True),
        }[name]

    for name in ("load", "check", "export"):
        few, many = (cost(lambda nudge, n=n, name=name: stage(name, n, nudge)) for n in (200, 2000))
        print(
            f"{name}: 200 elements {few[0]:.3f} s, 2000 elements {many[0]:.3f} s; "
            f"time x{many[0] / few[0]:.1f}, memory x{many[1] / few[1]:.1f}"
        )


def oversized() -> dict[str, Callable[[Path], object]]:
    document = scenario_to_document(load_template("classic"))
    trench = {"kind": "trench", "width": 50, "path": [[n, n % 7] for n in range(limits.PATH_POINTS)]}

    def changed(**keys: object) -> Callable[[Path], object]:
        return lambda path: path.write_text(json.dumps(document | keys, separators=(",", ":")))

    def sparse(path: Path) -> None:
        with path.open("wb") as file:
            file.truncate(5_000_000_000)

    def bomb(path: Path) -> None:
        packer = zlib.compressobj()
        packed = b"".join(packer.compress(b" " * 10**7) for _chunk in range(200)) + packer.flush()
        writer = pypdf.PdfWriter()
        stream = writer.add_attachment("scenario.trench.json", packed).pdf_object["/EF"]["/F"].get_object()
        stream[NameObject("/Filter")] = NameObject("/FlateDecode")
        writer.write(path)

    def broken_index(path: Path) -> None:
        with path.open("wb") as file:
            file.write(b"%PDF-1.4\n")
            file.writelines(b"%d 0 obj\n<</A 1>>\nendobj\n" % number for number in range(1, 3_000_000))
            file.write(b"startxref\n20\n%%EOF\n")

    return {
        "a 5 GB file": sparse,
        "a million brackets deep": lambda path: path.write_text("[" * 10**6),
        "a million elements": changed(elements=[{}] * 10**6),
        "400,000 trench points": changed(elements=[trench | {"id": str(n)} for n in range(limits.ELEMENTS)]),
        "a 3 MB briefing": changed(briefing="a" * 3_000_000),
        "100,000 ships": changed(squads={"rebel": {"faction": "rebel", "pilots": [{"name": "a"}] * 10**5}}),
        "a PDF attachment that unpacks to 2 GB": bomb,
        "a 90 MB PDF with a broken index": broken_index,
    }


def refusals(folder: Path) -> None:
    for name, write in oversized().items():
        write(folder / "oversized")
        start = time.perf_counter()
        command = [sys.executable, "-m", "trenchrun", "validate", str(folder / "oversized")]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000
        cause = done.stderr.strip().rpartition("oversized: ")[2][:80]
        print(
            f"{name}: exit {done.returncode}, {time.perf_counter() - start:.1f} s, <= {peak:.0f} MB: {cause}"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        refusals(Path(scratch))
        growth(Path(scratch))
