"""Show a person the notes that may no longer hold, each beside the change to its code, and record their answers."""
