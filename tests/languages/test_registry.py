import pytest

from underlay import languages
from underlay.errors import InputError


@pytest.mark.parametrize(
    ("text", "lang"),
    [("the sea", "en"), ("大海", "zh"), ("oh my 宝贝", "zh"), ("さくら色", None), ("_ 1", None)],
)
def test_detect(text, lang):
    assert languages.detect(text) == lang


def test_an_unknown_code_is_refused():
    with pytest.raises(InputError, match="no language 'fr'"):
        languages.get("fr")
