"""Putting a model's answers into running text."""
