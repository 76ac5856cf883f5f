"""The HTTP service: a JSON API, Datamuse's `/words`, and the explorer page."""
