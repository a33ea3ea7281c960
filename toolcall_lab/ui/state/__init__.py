"""What the app knows about a visitor."""
