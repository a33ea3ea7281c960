"""Stand-ins for what the sandbox lacks. Their text runs in the sandbox, ahead of the learner's code."""
