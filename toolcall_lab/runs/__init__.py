"""The worker that turns a graph stream into events."""
