"""The HTTP service: a JSON API, Datamuse's routes, and the explorer page with its views."""
