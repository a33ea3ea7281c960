"""Lessons, scenarios and their scripts."""
