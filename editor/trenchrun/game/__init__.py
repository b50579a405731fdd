"""The rules of play: asks players for decisions and emits events."""
