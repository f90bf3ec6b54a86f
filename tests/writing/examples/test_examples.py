import pytest
import yaml

from underlay import languages
from underlay.languages.phrases import Phrase
from underlay.research.evaluation.blind.briefs import DATA
from underlay.writing.examples import Example, load_examples
from underlay.writing.plan.topics import load_topics, split_words
from underlay.writing.rules.profanity import offences

both = pytest.mark.parametrize("lang", ["en", "zh"])


def test_a_song_with_no_plan_is_an_example_too():
    example = Example.of({"title": "rain", "sections": [{"lines": ["It rains", "We stay"]}]})
    assert (example.brief.theme, example.lines) == ("rain", ["It rains", "We stay"])
    assert example.images == ["", ""]


@both
def test_stanzas_rhyme_and_sing_the_words_of_their_plan(lang):
    def rhyme(*lines):
        a, b = (Phrase.of(line, languages.get(lang)).ending for line in lines)
        return a.near_rhyme == b.near_rhyme and not a.repeats(b)

    for example in load_examples(lang)[::10]:
        assert not offences(" / ".join(example.lines))
        assert all(map(str.__contains__, example.lines, example.images))
        for first, second, third, fourth, *_ in (section.lines for section in example.sections):
            assert rhyme(second, fourth) or rhyme(third, fourth) or rhyme(first, fourth)


@both
def test_no_brief_of_the_blind_read_is_among_them_even_in_other_words(lang):
    topics, listed = load_topics(lang), yaml.safe_load((DATA / "briefs.yaml").read_text("utf-8"))

    def telling(theme):
        words = split_words(topics.normalise(theme), lang)
        return {word for word in words if topics.weight(word) > 0.3 and len(word) > 1}

    briefs = [telling(row["theme"]) for split in ("dev", "test") for row in listed[split][lang]]
    themes = [telling(example.brief.theme) for example in load_examples(lang)]
    assert max(len(brief & theme) for brief in briefs for theme in themes) < 3
