"""A run's events, their log, and trace files."""
