"""The tactician, which weighs exact odds against what each result is worth."""
