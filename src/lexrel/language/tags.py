"""What a word can be in its sentence: a part of speech, perhaps inflected, a name, or else."""

NAME, OTHER = "name", "other"  # the second is a function word, a number or a sign

# In the order of the shipped encoder's outputs. An inflected one is named as its form is.
TAGS = (
    *("noun", "noun:plural"),
    *("verb", "verb:past", "verb:participle", "verb:third", "verb:ing"),
    *("adj", "adj:more", "adj:most"),
    "adv",
    NAME,
    OTHER,
)
