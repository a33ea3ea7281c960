"""Runs inside the user's own Python, 3.10 or later: the standard library only, and nothing of ours."""
