"""Match the statements of a definition or a file with those of a later one, and say where a span of them went."""
