"""Pictures, reports and spreadsheets."""
