import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from underlay.cbart.edits import Damage, Editor, Label, Restore, open_masks

START, END, MASK = -1, -2, -3


def editor(restore=Restore.LEFT, seed=0, text=range(100, 200), extra_share=0):
    return Editor([[START, *text, END]], restore, random.Random(seed), extra_share=extra_share)


def edited(example):
    fills = iter(example.fills)
    masked = open_masks(example.source, example.labels, MASK)
    assert masked.count(MASK) == len(example.fills)
    return [next(fills) if token == MASK else token for token in masked]


@given(
    st.integers(3, 40),
    st.sampled_from(Restore),
    st.sampled_from(["delete", "crop", "replace"]),
    st.integers(),
)
def test_labels_and_fills_give_the_next_sentence_and_at_last_the_whole(size, restore, kind, seed):
    # Each token is its own index, so a repaired sentence says which indices it has.
    sentence, maker = list(range(size + 2)), editor(restore, seed, extra_share=0.5)
    damage = getattr(maker, kind)(sentence)
    while (example := maker.repair(sentence, damage)).source != sentence:
        following = edited(example)
        gaps = sum(b - a > 1 for a, b in zip(damage.kept, damage.kept[1:], strict=False))
        assert following == sorted(set(following) & set(sentence))
        assert set(damage.kept) <= set(following)
        assert len(following) == len(damage.kept) + gaps
        damage = Damage(following, {})
    assert (example.source, example.missing) == (sentence, 0)


@pytest.mark.parametrize(
    ("restore", "expected"), [("left", 1), ("middle", 3), ("right", 4), ("tf-idf", 2)]
)
def test_the_token_to_restore(restore, expected):
    maker = editor(Restore(restore), text=[1, 1, 1, 2, 3, 3, 4, 4, 5])
    example = maker.repair([START, 1, 2, 3, 4, 5, END], Damage([0, 5, 6], {}))
    assert example.labels == [Label.COPY, Label.INSERT, Label.COPY]
    assert (example.fills, example.missing) == ([expected], 4)


def test_a_random_restoration_may_be_any_token_of_the_gap():
    maker, sentence = editor(Restore.RANDOM), [START, 1, 2, 3, 4, END]
    restored = {maker.repair(sentence, Damage([0, 4, 5], {})).fills[0] for _ in range(50)}
    assert restored == {1, 2, 3}


@pytest.mark.parametrize(("size", "count"), [(3, 1), (13, 1), (14, 2), (40, 6)])
def test_fifteen_percent_are_replaced_by_other_tokens(size, count):
    sentence = [START, *range(size), END]
    substitutes = editor().replace(sentence).substitutes
    assert len(substitutes) == count
    assert all(token not in (sentence[at], START, END) for at, token in substitutes.items())


def test_a_crop_keeps_a_window_of_eight_or_more():
    for seed in range(30):
        _, *window, _ = editor(seed=seed).crop([START, *range(30), END]).kept
        assert window == list(range(window[0], window[-1] + 1))
        assert len(window) >= 8


def test_a_sentence_with_gaps_has_wrong_tokens_too():
    maker, sentence = editor(), [START, *range(30), END]
    examples = [maker.repair(sentence, maker.delete(sentence)) for _ in range(100)]
    assert sum({Label.REPLACE, Label.INSERT} <= set(each.labels) for each in examples) > 50


def test_no_piece_of_a_word_is_kept_without_the_one_before_it():
    sentence, joining = [START, *range(1, 13), END], {2, 3, 7, 12}
    maker = Editor([sentence], Restore.LEFT, random.Random(0), joining)
    kept = [set(maker.delete(sentence).kept) for _ in range(100)]
    assert all(at - 1 in each for each in kept for at in each & joining)
    assert any(1 in each and 3 not in each for each in kept)


def test_a_wrong_token_often_suits_the_one_before_it():
    maker = editor(text=[*range(100, 200), 0, 77])
    wrong = [maker.replace([START, 0, 1, END]).substitutes.get(2) for _ in range(200)]
    assert wrong.count(77) > 30


def test_an_extra_token_is_to_be_deleted_and_opens_no_mask():
    example = editor().repair([START, 1, 2, 3, END], Damage([0, 1, 2, 4], {}, {2: 99}))
    assert example.source == [START, 1, 99, 2, END]
    assert example.labels == [Label.COPY, Label.COPY, Label.DELETE, Label.COPY, Label.INSERT]
    assert edited(example) == [START, 1, 2, 3, END]
