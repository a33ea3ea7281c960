"""The user's own tools, from Python files and MCP servers that the command line names."""
