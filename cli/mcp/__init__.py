"""The MCP server. Importing the SDK takes over a second, so only `myc mcp` does."""
