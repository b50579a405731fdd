"""The balance window: the live report, comparing versions, and making a mission fair."""
