"""Skirmish games that are designed in a spreadsheet, with no code."""
