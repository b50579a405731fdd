"""The commands, one module for each menu."""
