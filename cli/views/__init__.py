"""Turn the service's results into answers, each with a JSON form and a text form. The terminal and MCP share these."""
