"""Whether a note still holds, from its text and what changed in its code. It reads only its own tables."""
