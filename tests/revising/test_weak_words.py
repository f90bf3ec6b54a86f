from underlay import languages
from underlay.revising.weak_words import frame_without, weakest
from underlay.writing.rules.hard import Phrase
from underlay.writing.search.lexicon import Unit
from underlay.writing.search.printing import print_line
from underlay.writing.writers.masked import Proposal


def proposal(words, lang="en", given=(), traditional=False):
    language = languages.get(lang)
    units = tuple(
        Unit.of_phrase(Phrase.of(word, language)) if word in given else Unit.of_word(word, language)
        for word in words.split()
    )
    return Proposal(print_line(units, language, traditional=traditional), units, 0.0)


def blaming(line, word):
    return [float(line.text.startswith(word, at)) for at in range(len(line.text))]


def standing(frame):
    return [(placement.phrase.text, *placement.starts) for placement in frame]


def test_the_doubted_word_goes_with_its_neighbours():
    line = proposal("we walk down moon the long road")
    assert weakest(line, blaming(line, "moon")) >= {2, 3, 4}
    assert weakest(line, blaming(line, "road")) == {3, 4, 5, 6}


def test_a_given_word_stays_even_if_it_is_doubted():
    line = proposal("we walk down moon the road", given=["moon"])
    assert weakest(line, blaming(line, "moon")) == {1, 2, 4}


def test_what_stays_keeps_its_slots_and_its_inner_commas():
    line = proposal("golden morning , come , and stay away")
    assert standing(frame_without(line, {5})) == [("Golden morning, come", 0), ("stay away", 6)]


def test_what_stays_keeps_its_script():
    line = proposal("风 吹 过 故 乡", "zh", traditional=True)
    assert standing(frame_without(line, {1, 2})) == [("風", 0), ("故鄉", 3)]
