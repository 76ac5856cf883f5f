"""The encoder's tokenizer, against the library that it was tuned with."""

import onnxruntime
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from lexrel.vectors.shipped import FILE
from lexrel.vectors.wordpiece import WordPiece

# The library's Unicode tables are older than Python's, so these are characters that both know.
LETTERS = st.characters(max_codepoint=0x52F) | st.sampled_from(
    "aeinst -'中文한がﬁ“…😀\u200b\u2028\u3000\ufffd"
)


@pytest.fixture(scope="module")
def tokenizers():
    saved = onnxruntime.InferenceSession(FILE).get_modelmeta().custom_metadata_map["tokenizer"]
    return WordPiece(saved), Tokenizer.from_str(saved)


@given(text=st.text(LETTERS, max_size=60))
@example(text="İstanbul's UNAFFABLE cafe\u0301s, naïve\tΟΔΟΣ!")
@example(text=f"{'a' * 100} {'a' * 101}")
@example(text="antidisestablishmentarianism " * 100)
def test_pieces_and_offsets_are_those_of_the_library(tokenizers, text):
    own, expected = (tokenizer.encode(text) for tokenizer in tokenizers)
    assert own == (expected.ids, expected.offsets)
