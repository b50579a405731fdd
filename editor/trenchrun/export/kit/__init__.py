"""The pages of the print kit, other than the map itself."""
