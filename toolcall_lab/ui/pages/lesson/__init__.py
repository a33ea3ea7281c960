"""Drawing a lesson's folder."""
