"""`myc triage` in a terminal: one note at a time, and one key for each."""
