"""Ready-to-play scenarios."""
