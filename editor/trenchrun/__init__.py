"""Design, check, print and play Death Star trench missions."""
