"""What one run of a learner's code may use."""

CODE_CHARACTERS = 10_000
CPU_SECONDS = 0.5
SLEEP_SECONDS = 0.5
MEMORY_MEGABYTES = 16
CALL_DEPTH = 200
HOST_CALLS = 100
AGENT_HOST_CALLS = 1_000
PRINTED_BYTES = 8_000
RESULT_CHARACTERS = 20_000
SCHEMA_PARTS = 500

# More than the cores, so that a few endless loops cannot fill the pool.
WORKERS = 8
WORKERS_FOR_ONE = 3  # Of one network, which may be a whole classroom.
WAIT_SECONDS = 15.0
