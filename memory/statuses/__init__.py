"""Where each anchor stands in this checkout, kept current at the least cost."""
