"""The scenes of `examples/stress`, beside the same scenes in the other engines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from .measuring import Command, Figures, cell, interleave, lines, measure, medians, pairs, table
from .programs import BASELINE, ENGINES, PEERS, ROOT, Options, scene_program

SHARED_SCENES = ["sprites", "sprites_mixed", "lines", "circles", "text", "cubes"]
ITEMS = 100_000
MILLION = 1_000_000
FRAMES = 7

# The peers draw with OpenGL, so Carom runs on both of its backends.
VULKAN = "Carom, Vulkan"
OPENGL = "Carom, OpenGL"

# The ways in which a peer can draw a scene, where that is not just the scene's name. Its best
# counts. macroquad would need 40 GiB for `sprites_mixed`, and ggez panics past 4,096 plain cubes.
VARIANTS = {
    ("macroquad", "sprites_mixed"): [],
    ("raylib", "circles"): ["circles_coarse"],
    ("raylib", "cubes"): ["cubes_batched"],
    ("ggez", "sprites"): ["sprites_batched"],
    ("ggez", "cubes"): ["cubes_batched"],
    ("LÖVE", "sprites"): ["sprites", "sprites_batched"],
    ("LÖVE", "cubes"): [],
}

# A peer whose first run has frames this many times as long as the best one's is not run again.
OUT_OF_THE_RACE = 1.6

SPREAD = "{frame_ms:.0f} ({low:.0f}–{high:.0f})"


@dataclass(frozen=True)
class Scene:
    name: str
    count: int
    about: str
    frames: int
    peers: tuple[str, ...] = ()

    def label(self) -> str:
        return f"`{self.name} {self.count}`"

    def arguments(self, options: Options) -> Command:
        # The count of a map is its side, which must still fill the screen.
        count = 128 if self.name == "map" and options.quick else options.count(self.count)
        return [self.name, count, 3 if options.quick else self.frames]


OTHER_SCENES = [
    Scene("empty", 0, "Nothing", 60),
    Scene("static", MILLION, "A static batch of sprites and circles, under a moving camera", 30),
    Scene("map", 128, "A scrolling map of 128×128 cells, in four layers", 60),
    Scene("map", 4096, "The same, of 4,096×4,096", 60, ("raylib", "LÖVE")),
    Scene("tiles", 15_000, "Tiles that are recorded anew in each frame", 30),
    Scene("sorted", 10_000, "Sprites sorted by y, each with its own flash", 30, ("raylib",)),
    Scene("lights", 2_000, "100 lights of radius 200 among 2,000 segments", 15),
    Scene("shaped", ITEMS, "5,000 Arabic labels of 20 characters, 512 of them different", FRAMES),
    Scene("models", 500, "Skinned Foxes with shadows, each at its own time", FRAMES),
    Scene("models_unlit", 500, "The same, with no light or shadow", FRAMES, ("raylib",)),
    Scene("polygon", 10_000, "A filled circle of so many points", 15),
    Scene("uploads", 1_000, "Textures that each change in every frame", 15),
]


def columns(options: Options, *engines: str) -> dict[str, Command]:
    """The program of each column of a table."""
    programs: dict[str, Command] = {}
    for engine in options.chosen(*engines):
        program = scene_program(options, engine)
        if engine == "Carom":
            programs[VULKAN] = ["env", "WGPU_BACKEND=vulkan", *program]
            programs[OPENGL] = ["env", "WGPU_BACKEND=gl", *program]
        else:
            programs[engine] = program
    return programs


def race(options: Options, scene: str, programs: dict[str, Command]) -> dict[str, Figures]:
    """Runs one scene in every program, and gives each one's best way to draw it."""
    commands = {
        (name, variant): [*program, variant, options.count(ITEMS), FRAMES]
        for name, program in programs.items()
        for variant in VARIANTS.get((name, scene), [scene])
    }
    runs = {key: [measure(command, memory=True)] for key, command in commands.items()}
    best = min((first["frame_ms"] for [first] in runs.values()), default=0.0)
    for _ in range(options.repeats - 1):
        for (name, variant), so_far in runs.items():
            if name in (VULKAN, OPENGL, BASELINE) or so_far[0]["frame_ms"] < best * OUT_OF_THE_RACE:
                so_far.append(measure(commands[name, variant], memory=True))

    results: dict[str, Figures] = {}
    for (name, _), its_runs in runs.items():
        figures = medians(its_runs)
        if name not in results or figures["frame_ms"] < results[name]["frame_ms"]:
            results[name] = figures
    return results


def share(ours: Figures | None, theirs: Figures | None, key: str) -> str:
    """Our `cpu_ms` over a figure of theirs."""
    return f"{ours['cpu_ms'] / theirs[key]:.2f}" if ours and theirs else ""


def frames(options: Options) -> None:
    """Six scenes of 100,000 items in every engine: CPU time, whole frames and memory."""
    programs = columns(options, *ENGINES)
    results = {scene: race(options, scene, programs) for scene in SHARED_SCENES}

    rows = []
    for scene, result in results.items():
        ours = result.get(VULKAN)
        row = [f"`{scene}`", cell(ours, "{cpu_ms:.2f}"), cell(result.get(BASELINE), "{cpu_ms:.2f}")]
        macroquad = result.get("macroquad", results["sprites"].get("macroquad"))
        for theirs in (macroquad, result.get("raylib")):
            row += [cell(theirs, "{record_ms:.2f}"), share(ours, theirs, "record_ms")]
        rows.append(row)
    head = ["CPU, ms", "Carom", BASELINE, "macroquad", "Ours ÷ theirs", "raylib", "Ours ÷ theirs"]
    table("CPU time", head, rows)

    names = [VULKAN, OPENGL, *ENGINES[1:]]
    for title, template in [("Whole frame, ms", SPREAD), ("Peak memory, MiB", "{mib:.0f}")]:
        rows = [
            [f"`{scene}`", *(cell(result.get(name), template) for name in names)]
            for scene, result in results.items()
        ]
        table(title, [title, *names], rows)


def million(options: Options) -> None:
    """A million sprites, beside a bare loop that writes and copies the same bytes."""
    bare = PEERS / "bare"
    if options.builds:
        PEERS.mkdir(parents=True, exist_ok=True)
        lines("rustc", "-O", "--edition", "2024", ROOT / "benches/bare.rs", "-o", bare)
    programs = {name: scene_program(options, name) for name in options.chosen("Carom", BASELINE)}
    programs["bare"] = [bare]
    arguments = ["sprites", options.count(MILLION), FRAMES]
    runs = interleave({name: [*it, *arguments] for name, it in programs.items()}, options.repeats)
    row = [cell(runs.get(name), "{cpu_ms:.2f}") for name in ("Carom", BASELINE, "bare")]
    ratio = share(runs.get("Carom"), runs["bare"], "cpu_ms")
    head = ["CPU, ms", "Carom", BASELINE, "The bare loop", "Ours ÷ the loop's"]
    table("A million sprites", head, [["`sprites 1000000`", *row, ratio]])


def scenes(options: Options) -> None:
    """Static batches, maps, lights, sorted sprites, shaped text and models."""
    programs = columns(options, "Carom", "raylib", "LÖVE")
    for name, program in programs.items():
        if name in (VULKAN, OPENGL):
            program += ["--model", options.model]
        else:
            program[:0] = ["env", f"BENCH_MODEL={options.model}"]

    costs = []
    whole_frames = []
    compared = [VULKAN, OPENGL, "raylib", "LÖVE"]
    for scene in OTHER_SCENES:
        wanted = [VULKAN, OPENGL, *scene.peers] if scene.peers else [VULKAN]
        commands = {
            name: [*programs[name], *scene.arguments(options)]
            for name in wanted
            if name in programs
        }
        runs = interleave(commands, options.repeats)
        ours = ["{cpu_ms:.2f}", "{mean_cpu_ms:.2f}", "{draw_calls:.0f}"]
        row = [scene.label(), scene.about, *(cell(runs.get(VULKAN), each) for each in ours)]
        costs.append([*row, cell(runs.get("raylib"), "{record_ms:.2f}")])
        if scene.peers:
            whole_frames.append([scene.label(), *(cell(runs.get(it), SPREAD) for it in compared)])
    head = ["Scene", "What it draws", "CPU, ms", "Its mean", "Draw calls", "raylib's CPU, ms"]
    table("Other scenes", head, costs, words=2)
    table("Their whole frames", ["Whole frame, ms", *compared], whole_frames)


def start(options: Options) -> None:
    """The time from launch to exit, with a few empty frames between."""
    commands = {name: [*scene_program(options, name), "empty", 0, 1] for name in options.engines}
    runs = interleave(commands, 5 * options.repeats)
    row = [f"{runs[name]['seconds'] * 1e3:.0f}" if name in runs else "" for name in ENGINES]
    table("Starting", ["", *ENGINES], [["Launch to exit, ms", *row]])


def headless(options: Options) -> None:
    """All of Carom's own scenes with no window, for a machine that has a GPU and no display."""
    stress = [*scene_program(options, "Carom"), "--headless", "--model", options.model]
    every_scene = [Scene(name, ITEMS, "", FRAMES) for name in SHARED_SCENES]
    every_scene += [Scene("sprites", MILLION, "", FRAMES), *OTHER_SCENES]
    gpus: set[str] = set()

    def rows() -> Iterator[list[str]]:
        for scene in every_scene:
            name, count, _ = scene.arguments(options)
            # A GPU's frames are short, so many more of them can be timed.
            command = [*stress, name, count, 3 if options.quick else 200]
            printed = [" ".join(lines(*command)) for _ in range(options.repeats)]
            gpus.update(re.findall(r'gpu="(.*?)"', printed[0]))
            run = medians([pairs(line) for line in printed])
            cells = ["{record_ms:.3f}", "{cpu_ms:.3f}", "{frame_ms:.2f}", "{draw_calls:.0f}"]
            yield [scene.label(), *(cell(run, each) for each in cells)]

    head = ["Scene", "In `draw`, ms", "CPU, ms", "Whole frame, ms", "Draw calls"]
    table("With no window", head, rows())
    print(f"\nDrawn by {' and '.join(sorted(gpus))}.")
