"""Give each anchor its doubt, and keep that current. `memory/doubt` has the weighing itself."""
