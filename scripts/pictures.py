"""Remakes every picture in the manual, and the samples in exports/."""

import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    for script in sorted(Path(__file__).parent.glob("pictures_*.py")):
        print(script.name, flush=True)
        subprocess.check_call([sys.executable, script])  # Each sets up Qt in its own way.
