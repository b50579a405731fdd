"""Sets Trench Run up in .venv beside this file, then starts it or its tests. Needs only Python.

python3 start.py              the editor
python3 start.py COMMAND ...  any trenchrun command
python3 start.py --test ...   the tests; the rest goes to pytest
"""

import contextlib
import ctypes
import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
}
"""What Qt needs on Linux, with each library's package in Debian and Ubuntu."""


def apt_install(packages: list[str]) -> None:
    """Carries on if it cannot: the product says what is missing when it needs it."""
    if not packages or not shutil.which("apt-get"):
        return
    at_terminal = os.isatty(0)
    # With nobody there to type a password, sudo must fail instead of waiting for one.
    sudo = [] if os.geteuid() == 0 else ["sudo"] if at_terminal else ["sudo", "-n"]
    by_hand = " ".join([*sudo[:1], "apt-get install", *packages])
    print("Trench Run needs these system packages:", *packages, file=sys.stderr)
    allowed = (not sudo or shutil.which("sudo")) and (not at_terminal or agrees(f"Run `{by_hand}`?"))
    if allowed:
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.call([*apt, "update"], stdout=sys.stderr)
        install = [*apt, "install", "--yes", "--no-install-recommends", *packages]
        if subprocess.call(install, stdout=sys.stderr) == 0:
            return
    print("They were not installed. To do it yourself:", by_hand, file=sys.stderr)


def agrees(question: str) -> bool:
    """Asks on the terminal itself, since the output may be going to a file."""
    with contextlib.suppress(OSError):
        os.write(2 if os.isatty(2) else 0, f"{question} [Y/n] ".encode())
    answer = sys.stdin.readline()
    return bool(answer) and answer.strip().lower() in ("", "y", "yes")


def missing_for_qt() -> list[str]:
    missing = []
    for library, package in QT_LIBRARIES.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return missing


def install(extras: str) -> None:
    """Once, and again whenever the dependencies change."""
    digest = hashlib.sha256(
        bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes() + extras.encode()
    ).hexdigest()
    stamp = VENV / f"installed-{digest[:16]}"
    if stamp.exists():
        return
    print("Installing Trench Run into", VENV, file=sys.stderr)
    create = [sys.executable, "-m", "venv", str(VENV)]
    if subprocess.call(create, stdout=sys.stderr):
        apt_install(["python3-venv"])
        subprocess.check_call(create, stdout=sys.stderr)
    # An older system gets an older release that has a wheel, and never needs a compiler.
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--prefer-binary", "--disable-pip-version-check"]
    subprocess.check_call([*pip, "--editable", "." + extras], cwd=ROOT, stdout=sys.stderr)
    print("Getting the computer players ready. This takes up to a minute.", file=sys.stderr)
    first_game = [str(PYTHON), "-m", "trenchrun", "simulate", str(ROOT / "templates/quick.trench.json")]
    subprocess.call(first_game, stdout=subprocess.DEVNULL)
    stamp.touch()


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Trench Run needs Python 3.11 or newer.")
    testing = words[:1] == ["--test"]
    opens_window = all(word.startswith("--lang") for word in words[:1]) or words[0] in ("edit", "play")
    if sys.platform == "linux" and (testing or opens_window):
        apt_install(missing_for_qt())
    try:
        install("[test]" if testing else "")
    except subprocess.CalledProcessError:
        sys.exit("The installation failed, for the reason above. Mend that and run this again.")
    if testing:
        os.chdir(ROOT)
    command = [
        str(PYTHON),
        "-m",
        *(["pytest", "-n", "auto", *words[1:]] if testing else ["trenchrun", *words]),
    ]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the command too, which answers it.
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(130)
