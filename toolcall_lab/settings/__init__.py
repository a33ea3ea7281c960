"""What the environment, `.env` and the options say, and where keys may go."""
