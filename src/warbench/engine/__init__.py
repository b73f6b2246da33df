"""What every game stands on: rules, tables, records, geometry, scenes and file reading."""
