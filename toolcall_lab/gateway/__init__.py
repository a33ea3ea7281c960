"""One exchange with a model: request in, reply out, events written."""
