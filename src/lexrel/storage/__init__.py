"""The model file: an explicit schema, and a migration for each earlier version."""
