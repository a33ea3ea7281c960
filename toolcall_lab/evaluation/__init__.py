"""Scoring a model on a set of questions."""
