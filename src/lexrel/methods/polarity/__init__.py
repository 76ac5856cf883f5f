"""A space in which synonyms point the same way and antonyms point apart (Ono et al. 2015)."""
