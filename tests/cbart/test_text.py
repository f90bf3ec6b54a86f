import pytest

from underlay.cbart.text import Style, detokenise, finish


@pytest.mark.parametrize(
    ("tokenised", "written"),
    [
        ('" We can \'t go , " she said .', '"We can\'t go," she said.'),
        ("It costs $ 5 ( or 10 % ) , does n't it ?", "It costs $5 (or 10%), doesn't it?"),
        ("The boys ' dog and / or cat", "The boys' dog and/or cat"),
        ("They call it ' on leave ' now", "They call it 'on leave' now"),
        ('It is over , " he said .', "It is over, he said."),
        ("A .22 rifle", "A .22 rifle"),
    ],
)
def test_detokenising_gives_ordinary_text_and_leaves_it_alone(tokenised, written):
    assert detokenise(tokenised) == written
    assert detokenise(written) == written


def test_finishing():
    assert finish("rain falls,", Style.LYRIC) == "Rain falls"
    assert finish("iPhone sales fell", Style.NEWS) == "iPhone sales fell."
    assert finish("Did it?", Style.NEWS) == "Did it?"
