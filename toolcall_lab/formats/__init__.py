"""The wire formats. Nothing outside this package knows the shape of a request or a reply."""
