"""What differs between languages: which spellings are one word, inflection, and phrases."""
