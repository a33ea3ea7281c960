"""Typed events, the append-only log, and pure views of it."""
