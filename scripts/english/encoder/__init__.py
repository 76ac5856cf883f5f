"""Tuning the shipped encoder."""
