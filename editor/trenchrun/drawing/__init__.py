"""Scenario in, vector shapes out: the only place that knows what things look like."""
