"""Thin commands over the library, and the rendering of their answers.

Invariant: nothing here holds SQL. A command's module is imported only when it runs, and imports the
library inside its functions, because start-up time is paid on every call.
"""
