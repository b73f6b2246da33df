"""The tactician for any workbook."""
