"""The panel in which squads are built, imported and exported."""
