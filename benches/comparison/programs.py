"""The engines that are compared: where each one's source is, and how it is built and started."""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .measuring import Command, lines

ROOT = Path(__file__).resolve().parents[2]
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
PEERS = TARGET / "peers"

# The release that today's Carom must be no slower than.
BASELINE = "0.1.0"
BASELINE_COMMIT = "76577e0"

ENGINES = ["Carom", BASELINE, "macroquad", "raylib", "ggez", "LÖVE"]


@dataclass(frozen=True)
class Options:
    """The command line."""

    builds: bool
    engines: list[str]
    repeats: int
    model: Path | None
    quick: bool

    def chosen(self, *engines: str) -> list[str]:
        return [engine for engine in engines if engine in self.engines]

    def count(self, count: int) -> int:
        return count // 50 if self.quick else count


@dataclass(frozen=True)
class Project:
    """A Cargo workspace, and the folder that it is built into."""

    source: Path
    target: Path

    def cargo(self, verb: str, *arguments: object) -> list[str]:
        # Cargo reads the settings of every folder above the one that it runs in. So it runs
        # outside all of them, and is given only those of the project.
        settings = self.source / ".cargo/config.toml"
        command: Command = ["env", f"CARGO_TARGET_DIR={self.target}", "cargo", verb, "--locked"]
        command += ["--manifest-path", self.source / "Cargo.toml"]
        if settings.exists():
            command += ["--config", settings]
        return lines(*command, *arguments, folder=Path("/"))

    def release(self, options: Options, program: str, *arguments: object) -> Path:
        """Builds a program, and gives its path. `program` is that within `release`."""
        if options.builds:
            self.cargo("build", "--release", *arguments)
        return self.target / "release" / program


def peer(name: str) -> Project:
    return Project(ROOT / "benches" / name, PEERS / name)


def project(engine: str) -> Project:
    """That of any engine but LÖVE, which comes ready built."""
    if engine == "Carom":
        return Project(ROOT, TARGET)
    if engine != BASELINE:
        return peer(engine)
    baseline = Project(PEERS / "baseline/source", PEERS / "baseline")
    if not (baseline.source / "Cargo.toml").exists():
        baseline.source.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile() as archive:
            lines("git", "archive", "--output", archive.name, BASELINE_COMMIT, folder=ROOT)
            lines("tar", "-x", "-f", archive.name, "-C", baseline.source)
    return baseline


def scene_program(options: Options, engine: str) -> Command:
    """The program that takes `SCENE COUNT FRAMES`."""
    if engine == "LÖVE":
        return ["love", ROOT / "benches/love"]
    if engine in ("Carom", BASELINE):
        return [project(engine).release(options, "examples/stress", "--example", "stress")]
    return [project(engine).release(options, f"bench-{engine}")]


def game(options: Options, engine: str, name: str) -> Path:
    """Each is built alone, or Cargo would give it the features that the others ask for."""
    return project(engine).release(options, name, "-p", name)
