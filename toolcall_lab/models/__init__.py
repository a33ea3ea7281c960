"""Where replies come from, and the repair of server dialects."""
