"""The tactician."""
