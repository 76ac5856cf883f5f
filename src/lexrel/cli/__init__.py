"""The `lexrel` command. Each imports what it needs when it runs, so that a query starts fast."""
