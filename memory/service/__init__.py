"""The one way in: a typed function for each use case. The terminal, hooks, MCP and the Python API all call these.

A use case takes a `Request`, asks `request.current` for the state that it needs, and hands plain arguments to the
packages beneath. Modules that are slow to load are imported inside the functions that use them, because start-up time
is paid on every command.
"""
