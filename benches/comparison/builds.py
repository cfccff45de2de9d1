"""What it costs to build a game, and how large it comes out. Each part gives rows of one table."""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from statistics import median

from .measuring import children_cpu_seconds, lines, table
from .programs import BASELINE, ENGINES, PEERS, Options, Project, game, project

CAROMS = ["Carom", BASELINE]
RUST_PEERS = ["macroquad", "raylib", "ggez"]

# With `audio`, ggez has its default features. It then cannot start without a sound card.
PEER_FLAGS = {"ggez": ["--features", "audio"]}

# The file that an edit changes, and a number in it.
BREAKOUT_EDIT = ("crates/breakout/src/rules/paddle.rs", "780.0")
EDITS = {
    "Carom": BREAKOUT_EDIT,
    BASELINE: BREAKOUT_EDIT,
    "macroquad": ("src/main.rs", "4.0"),
    "raylib": ("src/scenes.rs", "4.0"),
    "ggez": ("src/main.rs", "4.0"),
}


def show(title: str, rows: Mapping[str, Mapping[str, str]]) -> None:
    cells = [[label, *(row.get(name, "") for name in ENGINES)] for label, row in rows.items()]
    table(title, ["", *ENGINES], cells)


def scratch(engine: str) -> Project:
    """The engine's project, built into a folder that this file may empty."""
    # Cargo's own choices are wanted: incremental in a dev build, and not in a release.
    os.environ.pop("CARGO_INCREMENTAL", None)
    return Project(project(engine).source, PEERS / "scratch" / engine)


def cold_build(built: Project, profile: str, *arguments: object) -> float:
    """The CPU seconds of a build from nothing. Downloads are left out."""
    shutil.rmtree(built.target / ("debug" if profile == "dev" else profile), ignore_errors=True)
    built.cargo("fetch")
    before = children_cpu_seconds()
    built.cargo("build", "--profile", profile, *arguments)
    return children_cpu_seconds() - before


def stripped_megabytes(program: Path) -> str:
    with tempfile.NamedTemporaryFile() as copy:
        lines("strip", "-o", copy.name, program)
        return f"{Path(copy.name).stat().st_size / 1e6:.2f}"


def first(options: Options) -> None:
    """The first dev build of Breakout, from cold. It leaves its work for `edit`."""
    row = {}
    for engine in options.chosen(*CAROMS):
        row[engine] = f"{cold_build(scratch(engine), 'dev', '-p', 'breakout'):.0f}"
    show("The first build", {"First dev build of Breakout, CPU seconds": row})


def build(options: Options) -> None:
    """A cold release build of the triangle and of each peer's program, with the peers' sizes."""
    seconds = {}
    megabytes = {}
    for engine in options.chosen(*CAROMS, *RUST_PEERS):
        built = scratch(engine)
        flags = ["-p", "triangle"] if engine in CAROMS else PEER_FLAGS.get(engine, [])
        seconds[engine] = f"{cold_build(built, 'release', *flags):.0f}"
        if engine in RUST_PEERS:
            megabytes[engine] = stripped_megabytes(built.target / "release" / f"bench-{engine}")
    rows = {
        "Cold release build, CPU seconds": seconds,
        "The peer's program, stripped, MB": megabytes,
    }
    show("Cold release builds", rows)


def rebuild_seconds(engine: str) -> float:
    """How long a dev build takes after a number in the source gets one more digit."""
    built = scratch(engine)
    flags = ["-p", "breakout"] if engine in CAROMS else PEER_FLAGS.get(engine, [])
    file, number = EDITS[engine]
    source = built.source / file
    original = source.read_text()
    if number not in original:
        sys.exit(f"{source} no longer holds {number}")
    before = source.stat()
    times = []
    try:
        for digits in range(1, 8):
            source.write_text(original.replace(number, number + "1" * digits, 1))
            start = time.perf_counter()
            built.cargo("build", *flags)
            times.append(time.perf_counter() - start)
    finally:
        # With its old date back, the file does not make the release build stale.
        source.write_text(original)
        os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))
    # The first build may be cold, and the second fills the compiler's caches.
    return median(times[2:])


def edit(options: Options) -> None:
    """A dev build after a one-line change."""
    row = {name: f"{rebuild_seconds(name):.2f}" for name in options.chosen(*EDITS)}
    show("Edits", {"Dev build after a one-line change, seconds": row})


def sizes(options: Options) -> None:
    """The triangle and Breakout, stripped."""
    rows = {}
    for label, name in [("The triangle", "triangle"), ("Breakout", "breakout")]:
        rows[f"{label}, stripped, MB"] = {
            engine: stripped_megabytes(game(options, engine, name))
            for engine in options.chosen(*CAROMS)
        }
    show("Sizes", rows)
