import pytest

from tests.writing.fakes import FakeWriter
from underlay import languages
from underlay.languages.english.word_list import english_words
from underlay.writing.rules.profanity import offences
from underlay.writing.search.lexicon import Lexicon


@pytest.mark.parametrize(
    "text", ["Oh SHIT!", "motherfuckin'", "kiss my ass", "他媽的", "你个傻B", "ｆｕｃｋ你"]
)
def test_profanity_is_found_however_it_is_typed(text):
    assert offences(text)


@pytest.mark.parametrize(
    "text",
    [
        "The grass in Scunthorpe, a raccoon, spices and a cocktail",
        "He sniggered and assessed the title",
        "妈妈的手",
        "做体操你累吗",
        "那支那么好听的歌",
        "不用我操心",
    ],
)
def test_innocent_neighbours_are_left_alone(text):
    assert offences(text) == []


def test_what_the_songwriter_gave_is_allowed_and_nothing_more():
    assert offences("This shit is fucked", allowed="Same old SHIT") == ["fucked"]


def test_the_english_word_list_is_clean():
    assert offences(" ".join(english_words())) == []


@pytest.mark.parametrize(("lang", "word"), [("en", "shit"), ("zh", "屌")])
def test_a_writer_has_swear_words_only_for_an_explicit_brief(lang, word):
    def words(explicit):
        lexicon = Lexicon(FakeWriter(lang), languages.get(lang), [word], explicit=explicit)
        return [unit.text for unit in lexicon.units]

    assert (words(False).count(word), words(True).count(word)) == (0, 1)
