"""Synonym rules for a search engine, where a wrong one costs more than a missing one."""
