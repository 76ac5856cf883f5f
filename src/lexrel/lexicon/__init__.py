"""Relation pairs, and one reader a format."""
