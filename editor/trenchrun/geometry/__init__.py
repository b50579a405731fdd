"""Millimetres, poses, footprints, distances and maneuver templates."""
