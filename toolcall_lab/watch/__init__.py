"""Seeing an agent in another process, through a proxy between it and its model."""
