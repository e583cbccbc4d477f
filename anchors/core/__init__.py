"""The relocator proper. It is handed texts, and does no I/O."""
