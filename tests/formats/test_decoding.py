import pytest

from underlay.errors import InputError
from underlay.formats.decoding import decode


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("", "utf-8"),
        ("好一朵茉莉花", "utf-8"),
        ("好一朵茉莉花", "utf-8-sig"),
        ("好一朵茉莉花", "utf-16"),
        ("好一朵茉莉花", "utf-32"),
        ("Amazing grace", "utf-16-le"),
        ("长亭外\n古道边\n芳草碧连天\n", "utf-16-be"),
        ("A\0ma\0zing\0 grace\0", "utf-8"),
        ("明月", "gbk"),
        ("长亭外，古道边", "gbk"),
        ("長亭外，古道邊", "gbk"),
        ("長亭外", "big5"),
        ("好一朵茉莉花", "big5"),
        ("さくら", "shift_jis"),
        ("荒城の月", "shift_jis"),
        ("It’s a long way", "cp1252"),
        ("Frère Jacques, schöne Müllerin", "cp1252"),
        ("“Café”", "cp1252"),
    ],
)
def test_short_texts_are_recognised(text, encoding):
    assert decode(text.encode(encoding))[0] == text


def test_the_name_encodes_the_text_back_to_the_same_bytes():
    data = "長亭外，古道邊".encode("big5")
    text, encoding = decode(data)
    assert text.encode(encoding) == data


def test_one_bad_byte_does_not_garble_the_rest():
    assert decode("长亭外，古道边，芳草碧连天".encode()[:-1]) == (
        "长亭外，古道边，芳草碧连\ufffd",
        "utf-8",
    )


def test_a_given_encoding_is_obeyed():
    assert decode("明月".encode("gbk"), "latin-1") == ("Ã÷ÔÂ", "latin-1")


@pytest.mark.parametrize(
    ("encoding", "cause"), [("klingon", "no encoding"), ("hex", "no encoding"), ("ascii", "valid")]
)
def test_a_wrong_encoding_is_refused(encoding, cause):
    with pytest.raises(InputError, match=cause):
        decode("明月".encode(), encoding)
