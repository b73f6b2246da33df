"""The tactician. Its ratings are in points: a Trooper is worth about 6."""
