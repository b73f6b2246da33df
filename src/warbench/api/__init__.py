"""The public calls, which `warbench` re-exports."""
