"""The loops that the course teaches: plain LangGraph, made to be copied."""
