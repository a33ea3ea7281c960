"""A hands-on course in LLM tool calling: the model only asks; your code runs the tool."""
