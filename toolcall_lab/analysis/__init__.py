"""Pure views of a trace: findings, diagnosis, difference and summary."""
