"""Tetris and Breakout as a player meets them, beside those of the last release."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from .measuring import Command, lines, measure, table
from .programs import BASELINE, Options, game

TICKS_A_MINUTE = 3_600


def paused_percent(command: Command, seconds: float) -> float:
    """The share of a core that a game takes on its pause screen."""
    with subprocess.Popen([*map(str, command), "--play"], stderr=subprocess.DEVNULL) as process:

        def cpu_seconds() -> float:
            # These two fields are the clock ticks spent in the program and in the kernel.
            fields = Path(f"/proc/{process.pid}/stat").read_text().split()
            return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

        try:
            window = ["search", "--sync", "--onlyvisible", "--all", "--pid", process.pid]
            lines("xdotool", *window, "--name", ".", "windowfocus", "sleep", 1, "key", "Escape")
            # The menu needs a moment to come to rest.
            time.sleep(2)
            before = cpu_seconds()
            time.sleep(seconds)
            return (cpu_seconds() - before) / seconds * 100
        finally:
            process.terminate()


def column(options: Options, program: Path) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        command: Command = [program, "--seed", 1, "--mute", "--data-dir", folder]
        bot = [*command, "--autoplay"]
        play = measure([*bot, "--stats", "--ticks", options.count(600)])

        # In a window, frames wait for their turn. With none, each starts when the last one ends.
        headless = [*bot, "--headless", "--ticks"]
        unpaced = measure([*headless, options.count(300), "--stats"])

        # The first run makes the recording, and the second resumes it.
        resume = [*headless, options.count(10 * TICKS_A_MINUTE), "--resume", Path(folder, "run")]
        measure(resume)
        resumed = measure(resume)

        lengths = [options.count(minutes * TICKS_A_MINUTE) for minutes in (1, 60)]
        minute, hour = (measure([*headless, ticks], memory=True)["mib"] for ticks in lengths)
        paused = paused_percent(command, 1 if options.quick else 5)
    return {
        "CPU time of a frame in play, ms": f"{play['cpu_ms']:.2f}",
        "Whole frame in a window, ms": f"{play['frame_ms']:.1f}",
        "Whole frame with no window or wait, ms": f"{unpaced['frame_ms']:.1f}",
        "Paused, % of a core": f"{paused:.1f}",
        "Resuming ten minutes of play, seconds": f"{resumed['seconds']:.2f}",
        "Headless MiB after a minute, and after an hour": f"{minute:.1f}, {hour:.1f}",
    }


def games(options: Options) -> None:
    """Both games in play, paused and resumed."""
    programs = {}
    for title in ["Tetris", "Breakout"]:
        for engine in options.chosen("Carom", BASELINE):
            heading = title if engine == "Carom" else f"{title} {BASELINE}"
            programs[heading] = game(options, engine, title.lower())
    columns = [column(options, program) for program in programs.values()]
    if columns:
        rows = ([label, *(each[label] for each in columns)] for label in columns[0])
        table("Games", ["", *programs], rows)
