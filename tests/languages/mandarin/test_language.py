import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from underlay import languages
from underlay.languages.mandarin.language import is_traditional, to_traditional

mandarin = languages.get("zh")


def pinyin(text):
    said = [word.pronunciation for word in mandarin.parse(text)]
    return " ".join(f"{s}{t}" for p in said for s, t in zip(p.sounds, p.accents, strict=True))


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("睡不着", "zhao2"), ("睡不著", "zhao2"), ("看著你", "zhe5"), ("重来", "chong2"),
        ("沉重", "zhong4"), ("还你自由", "huan2"), ("我还爱你", "hai2"), ("一行泪", "hang2"),
        ("弹一首歌", "tan2"), ("子弹", "dan4"), ("音樂", "yue4"), ("快乐", "le4"),
        ("忘不了", "liao3"), ("长长的路", "chang2"), ("长大", "zhang3"), ("慢慢地走", "de5"),
    ],
)  # fmt: skip
def test_characters_are_read_in_context(text, reading):
    assert reading in pinyin(text).split()


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("你好", "ni2 hao3"),
        ("你，好", "ni3 hao3"),
        ("小老虎", "xiao2 lao2 hu3"),
        ("不要", "bu2 yao4"),
        ("不能", "bu4 neng2"),
        ("一样", "yi2 yang4"),
        ("一天", "yi4 tian1"),
        ("唯一", "wei2 yi1"),
        ("第一次", "di4 yi1 ci4"),
    ],
)
def test_tone_sandhi(text, spoken):
    assert pinyin(text) == spoken


def test_rhyme_is_finer_than_the_thirteen_classes():
    shi, si, xi, yu = (mandarin.pronounce(character)[0] for character in "诗思西雨")
    assert {each.near_rhyme for each in (shi, si, xi, yu)} == {"一七"}
    assert shi.rhyme == si.rhyme
    assert len({shi.rhyme, xi.rhyme, yu.rhyme}) == 3


def test_a_character_lists_its_other_readings():
    assert [each.sounds for each in mandarin.pronounce("行")][:2] == [("xing",), ("hang",)]


def test_words_keep_the_typed_script_and_punctuation():
    words = mandarin.parse("「我們」的音樂，baby！")
    assert [word.text for word in words] == ["我们", "的", "音乐", "baby"]
    assert [word.spelling for word in words][::2] == [("「我", "們」"), ("音", "樂，")]
    assert len(words[-1].spelling) == 2


def test_borrowed_words_stretch_to_fit():
    assert [len(mandarin.parse("爱的fire", n)[-1].spelling) for n in (3, 4)] == [1, 2]


@pytest.mark.parametrize(("digits", "sung"), [("18", "十八"), ("100", "一百"), ("520", "五二零")])
def test_digits(digits, sung):
    assert "".join(word.text for word in mandarin.parse(digits)) == sung


def test_scripts():
    assert to_traditional("头发和发现") == "頭髮和發現"
    assert to_traditional("爹娘回娘家，亲孃") == "爹娘回娘家，親孃"
    assert mandarin.normalise("妳看著頭髮 OK 么") == "你看着头发 ok 么"
    assert is_traditional("皇后的頭髮")
    assert not any(map(is_traditional, ["头发", "山水", "love"]))


def test_the_dictionary_is_simplified():
    characters = set(mandarin.dictionary())
    assert set("爱么着后") <= characters
    assert not set("愛後，a") & characters


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text("我一不了得著長〇㐂𠮷の，“ a'1\0", max_size=12) | st.text(max_size=6))
def test_any_text_is_parsed(text):
    assert len(mandarin.normalise(text)) == len(to_traditional(text)) == len(text)
    for word in mandarin.parse(text):
        assert len(word.spelling) == len(word.pronunciation.sounds) > 0
