import pytest

from underlay.errors import BriefError, InputError
from underlay.weaving import weave
from underlay.weaving.request import keywords_of


@pytest.mark.parametrize(
    ("words", "keywords"),
    [
        ("rain  window\tnight", ("rain", "window", "night")),
        ("paper moon, rain,", ("paper moon", "rain")),
        ("“paper moon” don’t", ("paper moon", "don't")),
        (["paper moon", "rain,", "night;day", " "], ("paper moon", "rain", "night", "day")),
        ("1,000 café", ("1,000", "café")),
        ("月光，故乡、酒", ("月光", "故乡", "酒")),
        ("月光\u3000故乡", ("月光", "故乡")),
    ],
)
def test_words_as_people_type_them(words, keywords):
    assert keywords_of(words) == keywords


@pytest.mark.parametrize(
    ("words", "options", "error", "message"),
    [
        ([], {}, InputError, "no words"),
        (" , ", {}, InputError, "no words"),
        (["word"] * 17, {}, BriefError, "at most 16"),
        ("月" * 17, {}, BriefError, "at most 16"),
        ("a" * 201, {}, BriefError, "200 letters"),
        ("rain дождь", {}, BriefError, "Cannot write 'д'"),
        ("さくら", {}, BriefError, "English or Mandarin"),
        ("rain 🌧", {}, BriefError, "Cannot write"),
        ("rain ...", {}, BriefError, "only punctuation"),
        ("rain", {"style": "ode"}, InputError, "lyric or news"),
        ("rain", {"count": 0}, InputError, "count cannot be 0"),
        ("rain", {"count": 3, "chains": 2}, InputError, "chains cannot be 2"),
        ("rain", {"top_p": float("nan")}, InputError, "top-p"),
        ("月光", {"style": "news"}, BriefError, "only as lyrics"),
        ("月光 故乡", {"length": 3}, BriefError, "have 4 syllables"),
        ("月光", {"length": 33}, BriefError, "at most 32"),
    ],
)
def test_bad_requests_are_refused_before_a_model_loads(words, options, error, message):
    with pytest.raises(error, match=message):
        weave(words, model="no such model", **options)
