"""Earlier versions of the program, taken from git, to measure against."""

import io
import subprocess
import tarfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
RELEASE = "4a91095"
REWRITTEN = {
    "trenchrun.ai": "released_ai",
    "trenchrun.scenario.winning": "trenchrun.scenario.meaning.winning",
    "list(starting_places(self.terrain, self.torpedo_run, size))": (
        "[base for _, base in starting_places(self.terrain, self.torpedo_run, size, lambda *_: 0)]"
    ),
}
"""What its players need changed, to call today's code."""


def git(*words):
    return subprocess.run(["git", *words], cwd=ROOT, capture_output=True, check=True).stdout


def unpack(commit, path, folder):
    with tarfile.open(fileobj=io.BytesIO(git("archive", f"{commit}:{path}"))) as archive:
        archive.extractall(folder, filter="data")


def unpack_release(folder):
    """Version 1.0, which runs with `folder` on Python's path."""
    unpack(RELEASE, "editor", folder)
    for name in ("schema", "templates"):
        unpack(RELEASE, name, Path(folder, "trenchrun", name))


def unpack_released_players(folder):
    """Its players as the package `released_ai`, from the last commit at which they flew on today's rules."""
    replaced = git("log", "-1", "--format=%H", "--diff-filter=D", "--", "editor/trenchrun/ai/tasks.py")
    unpack(replaced.decode().strip() + "^", "editor/trenchrun/ai", package := Path(folder, "released_ai"))
    for file in package.rglob("*.py"):
        text = file.read_text("utf-8")
        for then, now in REWRITTEN.items():
            text = text.replace(then, now)
        file.write_text(text, "utf-8")
