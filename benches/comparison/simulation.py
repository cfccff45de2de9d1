"""The parts that draw nothing: physics beside rapier and Box2D, and travel in time."""

import os
import re
from dataclasses import dataclass
from statistics import geometric_mean, median

from .measuring import Command, interleave, lines, pairs, table
from .programs import Options, peer, project


@dataclass(frozen=True)
class Row:
    """A figure in what a scene prints."""

    scene: str
    key: str
    # Words that pick one of the scene's lines.
    line: str = ""
    unit: float = 1.0

    def read(self, printed: list[str]) -> float:
        line = next(line for line in printed if self.line in line)
        return abs(pairs(line)[self.key]) / self.unit


def casts(kind: str, reach: int) -> Row:
    return Row("queries", "per_second", f"kind={kind} reach={reach} ", unit=1e6)


RAPIER_ROWS = {
    "10,000 swept balls among 1,000 segments, ms a step": Row("balls", "step_ms"),
    "Rays of 10 px, million a second": casts("ray", 10),
    "Rays of 1,000 px": casts("ray", 1000),
    "Ball casts of 10 px": casts("ball", 10),
    "Ball casts of 1,000 px": casts("ball", 1000),
    "Pile of 2,000 bodies, steps 1 to 300, ms a step": Row("pile", "first_300_ms"),
    "The same, steps 301 to 600": Row("pile", "last_300_ms"),
    "A 20-row pyramid's top box sinks, px": Row("pyramid", "drift_y"),
}
BOX2D_SCENES = ["large_pyramid", "many_pyramids", "joint_grid", "smash", "spinner", "tumbler"]


def our_scenes() -> Command:
    """The program of `cargo bench -p physics`. Only Cargo knows its name, so it is always built."""
    flags = ["-p", "physics", "--bench", "scenes", "--no-run", "--message-format", "json"]
    messages = project("Carom").cargo("bench", *flags)
    # It runs its scenes only when given this flag, which `cargo bench` would pass.
    return [re.findall(r'"executable":"(.+?)"', "\n".join(messages))[-1], "--bench"]


def physics(options: Options) -> None:
    """Sweeps, casts and piles beside rapier."""
    ours = our_scenes()
    theirs: Command = [peer("rapier").release(options, "bench-rapier")]
    scenes = sorted({row.scene for row in RAPIER_ROWS.values()})
    rounds = [
        {scene: [lines(*program, scene) for program in (ours, theirs)] for scene in scenes}
        for _ in range(options.repeats)
    ]
    rows = []
    for label, row in RAPIER_ROWS.items():
        figures = [median(row.read(each[row.scene][side]) for each in rounds) for side in (0, 1)]
        rows.append([label, *(f"{figure:.2f}" for figure in figures)])
    table("Physics", ["", "Carom", "rapier and parry"], rows)
    print("", *lines(*theirs, "burn", 100, 1, "1e6", 8), *lines(*ours, "scaling"), sep="\n")


def box2d(options: Options) -> None:
    """Six scenes of Box2D's own benchmark."""
    os.environ["CFLAGS"] = "-D_GNU_SOURCE"
    theirs: Command = [peer("box2d").release(options, "bench-box2d")]
    del os.environ["CFLAGS"]
    programs = {"Carom": our_scenes(), "Box2D": theirs}

    rows = []
    ratios = []
    errors = []
    for scene in BOX2D_SCENES:
        commands = {name: [*program, scene] for name, program in programs.items()}
        runs = interleave(commands, options.repeats).values()
        our_ms, their_ms = (run["step_ms"] for run in runs)
        ratios.append(their_ms / our_ms)
        rows.append([f"`{scene}`", f"{our_ms:.2f}", f"{their_ms:.2f}", f"{ratios[-1]:.2f}"])
        for key, label in [("top", "The top of `{}`, m"), ("stretch_mm", "Widest gap in `{}`, mm")]:
            if all(key in run for run in runs):
                errors.append([label.format(scene), *(f"{run[key]:.2f}" for run in runs)])
    rows.append(["Geometric mean", "", "", f"{geometric_mean(ratios):.2f}"])
    table("Box2D", ["Scene", "Carom, ms", "Box2D, ms", "Times as fast"], rows)
    table("Its errors", ["At the last step", *programs], errors)


def rewinds(options: Options) -> None:
    """Travel in time after an hour of play."""
    flags = ["--example", "costs"]
    run = pairs(
        lines(project("Carom").release(options, "examples/costs", *flags), "time-travel")[0]
    )
    labels = {
        "rewind_ms": "The slowest of ten F9s in a row, ms",
        "seek_ms": "The slowest of 40 seeks to random ticks, ms",
        "step_back_ms": "A step backwards, ms on average",
        "snapshots_mib": "Snapshots and journal, MiB",
        "engine_percent": "The engine's share of the run, snapshots included, %",
    }
    rows = ([label, f"{run[key]:g}"] for key, label in labels.items())
    table("Time travel", ["", "After an hour"], rows)
