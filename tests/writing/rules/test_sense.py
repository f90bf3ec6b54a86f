import pytest

from underlay.writing.rules.sense import denies, dropped


@pytest.mark.parametrize(
    "text",
    [
        "I don’t know",
        "I dont know",
        "Never again",
        "Without a word",
        "你也不怪我",
        "別走",
        "沒有人",
    ],
)
def test_a_denial_is_heard(text):
    assert denies(text)


@pytest.mark.parametrize(
    "text",
    [
        "I know the knot",
        "I want you now",
        "我不是不想回家",
        "告别未来",
        "要不要走",
        "雨不停地下",
        "对不起",
    ],
)
def test_what_only_looks_like_one_is_not(text):
    assert not denies(text)


def test_only_words_that_tell_something_count_as_dropped():
    assert dropped("My old grandmother just sang", "My sang") == ["grandmother"]
