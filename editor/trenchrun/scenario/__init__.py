"""The immutable scenario, its settings, and its file format."""
