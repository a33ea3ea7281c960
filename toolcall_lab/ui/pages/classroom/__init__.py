"""The class page, and what a class adds to every other page."""
