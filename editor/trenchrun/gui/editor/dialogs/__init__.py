"""The start screen and the dialogs."""
