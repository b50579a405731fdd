"""One module for each command, with `declare(commands)` to add its parser and `run(args)` to do it.

Each imports its heavy layers inside `run`, so that the other commands start quickly and without Qt.
"""
