"""The map in the middle of the window, and all that is painted on and around it."""
