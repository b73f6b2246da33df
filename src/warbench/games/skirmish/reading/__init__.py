"""Turns the sheets of a workbook into rules, and names every mistake by its cell."""
