"""The files opened or saved most recently."""

from pathlib import Path

from trenchrun.gui.preferences import recall, remember

_KEPT = 8


def recent_files() -> list[Path]:
    return [Path(line) for line in recall("recent").split("\n") if line]


def note_recent(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    remember("recent", "\n".join(map(str, list(paths)[:_KEPT])))


def forget_recent() -> None:
    remember("recent", "")
