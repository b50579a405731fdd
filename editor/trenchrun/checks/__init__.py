"""Scenario in, problems out; and the legal region for an element."""
