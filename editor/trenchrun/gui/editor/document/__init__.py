"""The work in one window: its history, its file, its autosave and its problems."""
