"""The operation log, the tables derived from it, and the copies that keep it safe."""
