"""Builds the lessons into a static site, in which each runs in a browser beside its source.

    python3 -B tools/gallery

It needs Rust's target wasm32-unknown-unknown, and a GPU or a software driver for the thumbnails.
"""

import argparse
import html
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
# A thumbnail shows this moment, by which each lesson has got going.
THUMBNAIL = ["--headless", "--seed=1", "--ticks=150", "--size=640x360", "--quality=high"]
# Each group's name is a class in style.css. The earliest match wins, so a keyword inside a comment
# or a string is left alone.
TOKEN = re.compile(
    r"""(?P<comment>//[^\n]*)
    | (?P<string>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])')
    | (?P<keyword>\b(?:as|break|const|continue|else|false|fn|for|if|impl|in|let|match|mut|pub
        |return|self|struct|true|use|while)\b)
    | (?P<type>\b[A-Z]\w*)
    | (?P<number>\b\d\w*(?:\.\d\w*)?)""",
    re.VERBOSE | re.DOTALL,
)


class Lesson(NamedTuple):
    name: str
    subject: str
    summary: str


def run(*command: str | Path) -> str:
    """Runs a command in the checkout, and gives what it printed."""
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def read_list(listing: str) -> list[Lesson]:
    """Reads the launcher's list: a line of usage, then subjects with their lessons indented."""
    lessons = []
    subject = ""
    for line in listing.splitlines()[1:]:
        if line.startswith(" "):
            name, summary = line.split(maxsplit=1)
            lessons.append(Lesson(name, subject, summary))
        elif line:
            subject = line
    return lessons


def highlight(source: str) -> str:
    """Escapes Rust source, and wraps its tokens in spans that colour them."""
    pieces = []
    done = 0
    for token in TOKEN.finditer(source):
        pieces.append(html.escape(source[done : token.start()]))
        pieces.append(f'<span class="{token.lastgroup}">{html.escape(token[0])}</span>')
        done = token.end()
    pieces.append(html.escape(source[done:]))
    return "".join(pieces)


def prose(text: str) -> str:
    """Escapes a line of a header, and turns what is in backticks into code."""
    return re.sub(r"`([^`]*)`", r"<code>\1</code>", html.escape(text))


def page(title: str, body: str) -> str:
    # Every link is relative, so that the site works from any folder of a host.
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{html.escape(title)}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="style.css">
{body}
</html>
"""


def index_page(lessons: list[Lesson]) -> str:
    cards: dict[str, str] = {}
    for name, subject, summary in lessons:
        picture = f'<img src="{name}.png" alt="" width="640" height="360" loading="lazy">'
        card = f'<a class="card" href="{name}.html">{picture}<b>{name}</b> {prose(summary)}</a>\n'
        cards[subject] = cards.get(subject, "") + card
    sections = "".join(
        f'<h2>{html.escape(subject)}</h2>\n<div class="cards">\n{row}</div>\n'
        for subject, row in cards.items()
    )
    return page(
        "Carom's lessons",
        f"""<main class="index">
<h1>Carom's lessons</h1>
<p>Each is a whole program of at most 80 lines that shows one idea. Open one to play it beside its
source, and copy that into <code>src/main.rs</code> of a project from <code>carom new</code>.</p>
{sections}</main>""",
    )


def lesson_page(lesson: Lesson, before: Lesson, after: Lesson) -> str:
    name = lesson.name
    source = (ROOT / "examples" / "lessons" / f"{name}.rs").read_text(encoding="utf-8")
    notes = "".join(
        f"<p><b>{label}:</b> {prose(text)}</p>\n"
        for label, text in re.findall(r"^//! (Controls|Needs): (.*)", source, re.MULTILINE)
    )
    # The lesson takes the keyboard once its page has loaded, with no need for a click.
    return page(
        f"{name}: a Carom lesson",
        f"""<nav>
<a href="index.html">All lessons</a>
<a href="{before.name}.html" rel="prev">← {before.name}</a>
<a href="{after.name}.html" rel="next">{after.name} →</a>
</nav>
<main class="lesson">
<div class="stage">
<h1>{name}</h1>
<p>{prose(lesson.summary)}</p>
<iframe src="play/index.html?args={name}" title="The lesson, running" allow="autoplay; fullscreen; gamepad"
 onload="this.focus({{preventScroll: true}})"></iframe>
{notes}<p><code>cargo run --example lessons -- {name}</code></p>
<p><a href="play/index.html?args={name}">Fill the window</a> · <a href="{name}.rs" download>Download the source</a></p>
</div>
<pre tabindex="0"><code>{highlight(source)}</code></pre>
</main>""",
    )


def write_site(out: Path, lessons: list[Lesson], launcher: list[str], module: Path) -> None:
    # All the pages share one module, which a browser then downloads only once.
    shutil.copytree(module, out / "play", dirs_exist_ok=True)
    shutil.copy(HERE / "style.css", out)
    (out / "index.html").write_text(index_page(lessons), encoding="utf-8")
    for index, lesson in enumerate(lessons):
        text = lesson_page(lesson, lessons[index - 1], lessons[(index + 1) % len(lessons)])
        (out / f"{lesson.name}.html").write_text(text, encoding="utf-8")
        shutil.copy(ROOT / "examples" / "lessons" / f"{lesson.name}.rs", out)
        run(*launcher, lesson.name, *THUMBNAIL, "--screenshot", out / f"{lesson.name}.png")


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/gallery", description=__doc__.splitlines()[0])
    parser.add_argument("only", nargs="*", metavar="LESSON", help="leave the other lessons out")
    parser.add_argument("--out", type=Path, default=ROOT / "dist" / "gallery", help="where it goes")
    parser.add_argument("--native", type=Path, help="the lessons' program, if it is built already")
    parser.add_argument("--web", type=Path, help="their folder from `cargo web`, likewise")
    options = parser.parse_args()

    launcher = ["cargo", "run", "--quiet", "--example", "lessons", "--"]
    if options.native:
        launcher = [str(options.native.resolve())]
    lessons = read_list(run(*launcher))
    if unknown := set(options.only) - {lesson.name for lesson in lessons}:
        parser.error(f"there is no lesson called {min(unknown)}")
    if options.only:
        lessons = [lesson for lesson in lessons if lesson.name in options.only]

    out = options.out.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        if not options.web:
            run("cargo", "web", "--example", "lessons", "--out", scratch)
        write_site(out, lessons, launcher, options.web or Path(scratch) / "lessons")
    print(f"{out} is ready. To try it: python3 -m http.server -b 127.0.0.1 -d {out}")


try:
    main()
except (OSError, subprocess.CalledProcessError) as error:
    sys.exit(f"error: {error}")
