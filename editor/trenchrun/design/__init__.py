"""Edits and design aids, as functions from one scenario to the next."""
