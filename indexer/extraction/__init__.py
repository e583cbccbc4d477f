"""Read one parsed file into its `Facts`. Nothing here looks at any other file."""
