"""Sheets: their fields, the `field=value` parser, and what is derived from the typed values."""
