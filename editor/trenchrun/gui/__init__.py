"""The windows: input and display only."""
