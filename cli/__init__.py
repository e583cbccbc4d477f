"""The front ends: the terminal, hosts' hooks and the MCP server, with the views that they share.

A front end reads its input, calls `memory.service` and renders the result. A command's module is imported only when
it runs, because start-up time is paid on every call.
"""
