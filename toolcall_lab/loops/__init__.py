"""The loops that the course teaches. Plain LangChain and LangGraph, made to be copied."""
