import numpy as np
import pytest
from safetensors.numpy import save_file

from underlay import ModelError
from underlay.writing.examples import load_examples
from underlay.writing.rules.originality import FILE, TrainingLines, is_copied

ENGLISH = "My heron's asleep on the tram to Ghent"
MANDARIN = "苍鹭睡在开往远方的电车"


def test_a_long_line_is_known_whatever_its_case_punctuation_or_script():
    known = TrainingLines.of([ENGLISH, f"啊 {MANDARIN}"])
    assert "MY HERON’S ASLEEP, on the tram to Ghent!" in known
    assert "蒼鷺睡在開往遠方的電車" in known
    assert ENGLISH.replace("Ghent", "Rome") not in known


def test_a_short_line_is_anybodys():
    lines = ["I love you so much", "我真的好想你", ""]
    assert not any(line in TrainingLines.of(lines) for line in lines)


def test_a_line_is_known_with_other_small_words():
    known = TrainingLines.of([ENGLISH, MANDARIN])
    assert "And your heron's asleep on a tram to Ghent" in known
    assert "苍鹭睡在开往远方电车了" in known


def test_a_short_line_that_many_songs_have_is_stock():
    assert "I love you so much" in TrainingLines.of(["I love you so much"] * 3)


@pytest.mark.parametrize(("lang", "other"), [("en", "Heron"), ("zh", "鹭")])
def test_an_example_with_one_word_changed_is_a_copy(lang, other):
    line = max(load_examples(lang)[0].lines, key=len)
    words = line.split() if lang == "en" else list(line)
    space = " " * (lang == "en")
    assert is_copied(space.join([other, *words[1:]]))
    assert not is_copied(space.join([other, *words[1:-1], other]))


def test_no_line_is_missed_and_few_are_mistaken():
    lines = [f"this is line {number} of many" for number in range(6000)]
    known = TrainingLines.of(lines[:3000])
    assert all(line in known for line in lines[:3000])
    assert sum(line in known for line in lines[3000:]) < 15


def test_a_trained_folder_carries_its_own_lines_but_not_their_text(tmp_path):
    assert not is_copied(ENGLISH, tmp_path)
    TrainingLines.of([ENGLISH]).save(tmp_path)
    assert is_copied(ENGLISH, tmp_path)
    assert not is_copied(ENGLISH)
    assert b"heron" not in (tmp_path / FILE).read_bytes()


def test_the_bundled_filter_knows_a_famous_hymn():
    assert is_copied("Amazing grace, how sweet the sound", "some/model-on-the-hub")


def test_a_damaged_or_newer_filter_is_refused(tmp_path):
    (tmp_path / FILE).write_bytes(b"not a filter")
    with pytest.raises(ModelError, match="damaged"):
        TrainingLines.load(tmp_path)
    save_file({"bits": np.zeros(8, np.uint8)}, tmp_path / FILE, {"format": "2"})
    with pytest.raises(ModelError, match="upgrade"):
        TrainingLines.load(tmp_path)
