"""Choose and order notes: for a question, and for the start of a session."""
