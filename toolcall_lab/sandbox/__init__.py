"""Running a learner's Python where it can reach nothing."""
