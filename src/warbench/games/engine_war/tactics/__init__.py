"""The tactician: it prices everything in damage boxes, from the exact odds of the rules."""
