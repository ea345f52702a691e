"""Short lines of our own for heavy wounds, criticals, fumbles and deaths."""
