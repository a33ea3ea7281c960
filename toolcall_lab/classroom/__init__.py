"""Stored progress, access to a class, and budgets."""
