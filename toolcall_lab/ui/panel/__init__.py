"""The live panel: its views of a run, and its controls."""
