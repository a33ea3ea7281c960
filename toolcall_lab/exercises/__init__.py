"""Loading and grading the lessons' exercises."""
