"""What the explorer page shows. Each view is put together here, so it takes one request."""
