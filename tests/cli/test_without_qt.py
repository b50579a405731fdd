"""Every command but the windows works where Qt cannot be loaded."""

import subprocess
import sys

SCRIPT = """
import sys
sys.modules["PySide6"] = None
from trenchrun.cli.main import main
open("list.json", "w").write('{"faction": "rebel", "pilots": [{"name": "rookiepilot", "ship": "xwing",'
    ' "upgrades": {"torpedo": ["protontorpedoes"]}}]}')
statuses = [main(line.split()) for line in sys.argv[1:]]
print(*statuses)
"""


def test_commands_work_without_qt_and_windows_say_what_to_do(tmp_path):
    commands = [
        "templates",
        "new quick -o m.json",
        "validate m.json",
        "export m.json -o m.pdf --layout strip",
        "export m.pdf -o m.png --dpi 5 --theme ink",
        "simulate m.pdf --games 2 -o report.pdf --replay replay.json",
        "odds m.json",
        "squad list.json",
    ]
    windows = ["edit m.json", "play m.json"]
    run = subprocess.run(
        [sys.executable, "-c", SCRIPT, *commands, *windows], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.stdout.splitlines()[-1].split() == ["0"] * len(commands) + ["2"] * len(windows), run.stderr
    assert "Qt" in run.stderr
    assert "Traceback" not in run.stderr
