"""The one way to start, find, decide, fork and stop a run, and the feed that follows one."""
