"""The campaign: what happens to a warband between its battles."""
