"""Ships, pilots and upgrades; squads and XWS."""
