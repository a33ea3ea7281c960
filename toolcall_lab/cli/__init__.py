"""The `toolcall-lab` command. Each module in COMMANDS has `add_arguments` and `run`."""
