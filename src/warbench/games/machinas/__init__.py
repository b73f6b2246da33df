"""Machinas: car races and road chases, in which only the order of the pack is tracked."""
