"""Running someone's agent against a scripted model that makes each mistake in turn."""
