"""The base game's fixed lengths, in millimetres."""

INCH = 25.4
RANGE_BAND = 100.0
MAX_RANGE = 3
SMALL_BASE = 40.0
LARGE_BASE = 80.0
TEMPLATE_WIDTH = 20.0
FRONT_ARC_DEGREES = 81.0
TOLERANCE = 0.001
"""Two lengths this close are the same: things this close touch, and do not overlap."""
