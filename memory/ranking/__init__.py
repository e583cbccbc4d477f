"""Choose and order notes and definitions: for a question, and for the start of a session."""
