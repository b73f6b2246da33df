"""The one input layer: every file that a user hands us is read here."""
