"""Measures Carom beside its last release and other engines, for docs/performance.md.

It needs a machine that is doing nothing else, and these Debian packages:
    love xvfb xdotool time binutils
and, to build raylib:
    cmake libclang-dev libgl-dev libxcursor-dev libxi-dev libxinerama-dev libxrandr-dev
The part `headless` needs none of them, and with --no-build it needs no Cargo either.
"""

import argparse
import contextlib
import inspect
import os
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from . import builds, drawing, features, games, simulation
from .programs import ENGINES, Options

Part = Callable[[Options], None]

IN_A_WINDOW: list[Part] = [
    drawing.frames,
    drawing.million,
    drawing.scenes,
    drawing.start,
    games.games,
]
WITHOUT_A_WINDOW: list[Part] = [
    drawing.headless,
    builds.first,
    builds.build,
    builds.edit,
    builds.sizes,
    features.features,
    simulation.physics,
    simulation.box2d,
    simulation.rewinds,
]
PARTS = {part.__name__: part for part in IN_A_WINDOW + WITHOUT_A_WINDOW}


def read_arguments() -> tuple[list[Part], Options]:
    summaries = [f"  {name:9} {inspect.getdoc(part)}" for name, part in PARTS.items()]
    parser = argparse.ArgumentParser(
        prog="benches/compare",
        description=__doc__,
        epilog="\n".join(["parts:", *summaries]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help="all of them by default")
    add("--no-build", action="store_true", help="use the programs that CARGO_TARGET_DIR holds")
    add("--only", default=",".join(ENGINES), help="engines to measure (default: %(default)s)")
    add("--repeats", type=int, default=os.environ.get("REPEATS", "3"), help="3, or REPEATS")
    add("--model", type=Path, help="Fox.glb (default: the one under CAROM_TEST_DATA)")
    add("--quick", action="store_true", help="small counts, once: to try the script, not to quote")
    given = parser.parse_args()

    only = given.only.split(",")
    for words, known in [(given.parts, PARTS), (only, ENGINES)]:
        for word in words:
            if word not in known:
                parser.error(f"{word!r} is not one of {', '.join(known)}")
    if given.repeats < 1:
        parser.error("there must be at least one repeat")

    model = given.model
    if model is None and "CAROM_TEST_DATA" in os.environ:
        model = Path(os.environ["CAROM_TEST_DATA"], "content/gltf-animated/Fox.glb")
    parts = [PARTS[name] for name in given.parts or PARTS]
    if (drawing.scenes in parts or drawing.headless in parts) and not (model and model.is_file()):
        parser.error("the scenes of models need Fox.glb: give --model FILE, or set CAROM_TEST_DATA")

    options = Options(
        builds=not given.no_build,
        engines=only,
        repeats=1 if given.quick else given.repeats,
        model=model.resolve() if model else None,
        quick=given.quick,
    )
    return parts, options


@contextlib.contextmanager
def virtual_screen() -> Iterator[None]:
    """Sends every window to an X server of its own, so that no compositor is timed with it."""
    command = "Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
        os.environ.pop("WAYLAND_DISPLAY", None)
        try:
            yield
        finally:
            del os.environ["DISPLAY"]
            server.terminate()


def main() -> None:
    parts, options = read_arguments()
    # With it set, a dev build of wgpu captures a backtrace in every frame.
    os.environ.pop("RUST_BACKTRACE", None)
    for part in parts:
        with virtual_screen() if part in IN_A_WINDOW else contextlib.nullcontext():
            part(options)


if __name__ == "__main__":
    main()
