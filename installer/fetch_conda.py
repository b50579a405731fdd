"""Installs packages of conda-forge, for any system: fetch_conda.py FOLDER CACHE SUBDIR SPEC..."""

import asyncio
import os
import sys
from pathlib import Path

import rattler


async def fetch(folder: str, cache: str, subdir: str, *specs: str) -> None:
    present = [] if subdir.startswith("win") else rattler.VirtualPackage.detect()
    records = await rattler.solve(
        ["conda-forge"], specs, platforms=[subdir, "noarch"], virtual_packages=present
    )
    await rattler.install(
        records,
        folder,
        cache_dir=Path(cache),
        platform=rattler.Subdir(subdir),
        execute_link_scripts=False,
        show_progress=False,
    )


if __name__ == "__main__":
    asyncio.run(fetch(*sys.argv[1:]))
    # A thread of rattler's can outlast its work, and it aborts the process if Python is then shutting down.
    os._exit(0)
