"""Engine War: duels between Titans, with three kinds of power."""
