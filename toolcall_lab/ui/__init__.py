"""The panel and the other shared widgets."""
