"""What searching notes and searching code have in common: terms, the embedding model, vectors and rank fusion."""
