"""Runs programs, reads the figures that they print, and prints tables."""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import median

Command = list[object]
Figures = dict[str, float]


def lines(*command: object, folder: Path | None = None, given: str = "") -> list[str]:
    """What a program prints when `given` is its input. If it fails, the script ends."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(
            words, cwd=folder, input=given, capture_output=True, text=True, check=False
        )
    except OSError as error:
        sys.exit(f"{words[0]} cannot be run: {error.strerror}")
    if done.returncode != 0:
        sys.exit(f"{' '.join(words)} failed:\n{done.stderr}")
    return done.stdout.splitlines()


def pairs(line: str) -> Figures:
    """The numbers of a line such as `scene=text frame_ms=9.5`."""
    figures = {}
    for word in line.split():
        key, _, value = word.partition("=")
        if value.lstrip("-").replace(".", "", 1).isdigit():
            figures[key] = float(value)
    return figures


def measure(command: Command, memory: bool = False) -> Figures:
    """The figures that a program prints, its `seconds` and, if asked for, its peak `mib`."""
    if memory:
        # A child of Python would start with Python's own peak, so GNU time is its parent.
        with tempfile.NamedTemporaryFile("r") as report:
            figures = measure(["time", "-f", "%M", "-o", report.name, *command])
            return figures | {"mib": int(report.read()) / 1024}
    start = time.perf_counter()
    printed = lines(*command)
    return pairs(" ".join(printed)) | {"seconds": time.perf_counter() - start}


def medians(runs: Sequence[Figures]) -> Figures:
    """The median of each figure, with the `low` and the `high` of `frame_ms`."""
    frames = [run.get("frame_ms", 0.0) for run in runs]
    middle = {key: median(run[key] for run in runs if key in run) for key in runs[0]}
    return middle | {"low": min(frames), "high": max(frames)}


def interleave(commands: Mapping[str, Command], repeats: int) -> dict[str, Figures]:
    """Runs each in turn, again and again, so that a slow spell of the machine falls on all."""
    runs: dict[str, list[Figures]] = {name: [] for name in commands}
    for _ in range(repeats):
        for name, command in commands.items():
            runs[name].append(measure(command))
    return {name: medians(its_runs) for name, its_runs in runs.items()}


def children_cpu_seconds() -> float:
    """The CPU time of all the programs that have run so far."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cell(figures: Figures | None, template: str) -> str:
    """Fills in a template such as `{cpu_ms:.2f}`. What was not measured leaves its cell empty."""
    return template.format_map(figures) if figures else ""


def table(title: str, head: list[str], rows: Iterable[list[str]], words: int = 1) -> None:
    """Prints Markdown. The first `words` columns stand to the left, and the rest to the right."""

    def show(row: list[str]) -> None:
        print("|" + "".join(f" {text} |" if text else " |" for text in row), flush=True)

    print(f"\n{title}\n")
    show(head)
    print("|" + "---|" * words + "--:|" * (len(head) - words))
    for row in rows:
        show(row)
