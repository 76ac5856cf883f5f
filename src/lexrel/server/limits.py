"""What one request may ask, and the types of parameter that enforce it."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from lexrel.language.words import MAX_WORD_LENGTH

MAX_BODY_BYTES = 1 << 20
MAX_K = 1000
MAX_WORDS = 1000
MAX_CELLS = 100_000  # words times answers or candidates
MAX_CONTEXT = 20_000  # characters, also of all the sentences to augment
MAX_COPIES = 100  # of a sentence to augment
MAX_TEXT = 5000  # characters in the sentence view, whose address has to hold them
MAX_SENSES = 100  # in the view of a word
_MAX_FIELDS = 50
_MAX_ID_LENGTH = 2000

Word = Annotated[str, Field(max_length=MAX_WORD_LENGTH)]
Context = Annotated[str | None, Field(max_length=MAX_CONTEXT, description="Has the word in it.")]
Offset = Annotated[int | None, Field(ge=0, description="The word's place in its context.")]
SenseId = Annotated[str | None, Field(max_length=_MAX_ID_LENGTH, description="An id from /senses.")]
Pos = Literal["noun", "verb", "adj", "adv"]


class Parameters(BaseModel):
    """The parameters of a request, none of which may be unknown."""

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _has_few_fields(cls, fields: Any) -> Any:
        """A fault for each of a great many unknown fields would hold up the event loop."""
        if isinstance(fields, dict) and len(fields) > _MAX_FIELDS:
            raise ValueError(f"there are too many fields; use {', '.join(cls.model_fields)}")
        return fields

    def arguments(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in type(self).model_fields}
