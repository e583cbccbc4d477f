"""What code search goes by: the query, its matches, and the signs that a file or a definition is the one wanted."""
