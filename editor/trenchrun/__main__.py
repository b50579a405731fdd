"""Lets `python -m trenchrun` stand in for the command."""

import sys

from trenchrun.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
