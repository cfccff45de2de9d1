"""What each Cargo feature of the engine costs, from a single build.

A build for each feature would take an hour. Instead the `viewer` example, which opens every kind of
file, is built once with all of them, and its costs are shared out. A feature owns the crates that
it adds to an engine with no features, and the engine's modules that exist only with it.

Time is the compiler's CPU time on those crates. Size is what the linker's map says it kept of those
crates and modules. Link-time optimisation is off, since it melts all crates into one object.
"""

import os
import re
import shutil
import sys
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from .measuring import lines, table
from .programs import PEERS, ROOT, Options, Project

ENGINE = ROOT / "crates/engine"

# Cargo runs this in place of the compiler.
TIMED_COMPILER = """#!/bin/sh
exec time -q -a -o "$0.log" -f "${CARGO_PKG_NAME:-none} ${CARGO_PKG_VERSION:-0} %U %S" "$@"
"""

# A line of LLD's map: address, load address, size, alignment, and `FILE:(SECTION)`.
MAP_LINE = re.compile(r"\s*([0-9a-f]+)\s+[0-9a-f]+\s+([0-9a-f]+)\s+\d+\s+(\S.*):\((\S+)\)$")

# A crate's name and version.
Crate = tuple[str, str]


@dataclass(frozen=True)
class Section:
    """A function or a constant in the program."""

    size: int
    # The crate in which it was compiled. For generic code that is the crate which uses it.
    library: str
    symbol: str


def crates(built: Project, *features: str) -> set[Crate]:
    flags = ["-p", "engine", "--no-default-features", "--features", ",".join(features)]
    tree = built.cargo("tree", *flags, "--edges", "normal,build", "--prefix", "none")
    return {(name, version.removeprefix("v")) for name, version, *_ in map(str.split, tree)}


def modules(feature: str) -> list[str]:
    """The paths of the modules whose `cfg` is this feature, or `any` of several with it."""
    declared = re.compile(r"#\[cfg\(((?:any\(|feature).*)\)\]\n(?:pub\S* )?mod (\w+)")
    found = []
    for file in (ENGINE / "src").rglob("*.rs"):
        parents = file.relative_to(ENGINE / "src").with_suffix("").parts
        path = ["engine", *(part for part in parents if part not in ("mod", "lib"))]
        for condition, name in declared.findall(file.read_text()):
            if f'feature = "{feature}"' in condition:
                found.append("::".join([*path, name]))
    return found


def read_times(log: Path) -> dict[Crate, float]:
    seconds: dict[Crate, float] = defaultdict(float)
    for name, version, user, system in map(str.split, log.read_text().splitlines()):
        seconds[name, version] += float(user) + float(system)
    return seconds


def read_map(link_map: Path) -> list[Section]:
    kept = []
    for line in link_map.read_text().splitlines():
        if match := MAP_LINE.match(line):
            address, size, file, name = match.groups()
            # What has no address is stripped, and what starts as zeros takes no room in the file.
            if int(address, 16) != 0 and not name.startswith((".bss", ".tbss")):
                library = re.search(r"/lib(\w+)-[0-9a-f]+\.rlib", file)
                symbol = re.search(r"_(ZN|R)[\w$.]+", name)
                kept.append(
                    (int(size, 16), library[1] if library else "", symbol[0] if symbol else "")
                )
    if not kept:
        sys.exit(f"{link_map} is not a map from LLD, which is Rust's linker on x86-64 Linux")
    readable = lines("c++filt", given="".join(f"{symbol}\n" for *_, symbol in kept))
    return [Section(size, library, name) for (size, library, _), name in zip(kept, readable)]


def size_of(sections: list[Section], libraries: list[str], paths: list[str]) -> int:
    """The bytes that were compiled in one of `libraries`, or whose symbol names one or a path."""
    total = 0
    names = "|".join(map(re.escape, [*libraries, *paths]))
    named = re.compile(rf"(?<![\w:])({names})(\[\w+\])?::")
    for section in sections:
        if section.library in libraries or (names and named.search(section.symbol)):
            total += section.size
    return total


def report(built: Project, seconds: dict[Crate, float], sections: list[Section]) -> None:
    declared = tomllib.loads((ENGINE / "Cargo.toml").read_text())["features"]
    always = crates(built)
    rows = []
    for feature in sorted(set(declared) - {"default"}):
        added = crates(built, feature) - always
        # The map knows no versions, so a second version of a crate cannot be told from the first.
        names = {name for name, _ in added} - {name for name, _ in always}
        size = size_of(sections, [name.replace("-", "_") for name in names], modules(feature))
        time = sum(seconds.get(crate, 0.0) for crate in added)
        default = "Yes" if feature in declared["default"] else "No"
        rows.append([f"`{feature}`", default, str(len(added)), f"{time:.1f}", f"{size / 1e3:.0f}"])
    head = ["Feature", "On by default", "Crates added", "Their build, CPU seconds", "Size, kB"]
    table("Features", head, rows, words=2)


def features(options: Options) -> None:
    """What each feature of the engine costs in size and in build time, from one cold build."""
    built = Project(ROOT, PEERS / "scratch/features")
    compiler = built.target / "timed-rustc"
    link_map = built.target / "viewer.map"
    if options.builds:
        shutil.rmtree(built.target, ignore_errors=True)
        built.target.mkdir(parents=True)
        compiler.write_text(TIMED_COMPILER)
        compiler.chmod(0o755)
        os.environ.pop("CARGO_INCREMENTAL", None)
        flags = ["--release", "--example", "viewer", "--config", "profile.release.lto=false"]
        flags += ["--config", f"build.rustc-wrapper='{compiler}'"]
        built.cargo("rustc", *flags, "--", f"-Clink-arg=-Wl,-Map={link_map}")
    elif not link_map.exists():
        sys.exit(f"there is no {link_map}: run this part once without --no-build")
    report(built, read_times(compiler.with_suffix(".log")), read_map(link_map))
