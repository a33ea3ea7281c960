"""A model that the app downloads and serves itself."""
