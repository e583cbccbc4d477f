"""Whether a note still holds, from its text and what changed in its code. Nothing here does I/O."""
