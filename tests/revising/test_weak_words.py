from underlay import languages
from underlay.languages.phrases import Phrase
from underlay.plan import LinePlan, Placement
from underlay.revising.weak_words import Parted


def parted(text, *given):
    language = languages.of_line(text)
    phrases = tuple(Phrase.of(phrase, language) for phrase in given)
    return Parted(text, LinePlan(len(text), None, phrases), language)


def blaming(line, word):
    return [float(line.text.startswith(word, at)) for at in range(len(line.text))]


def standing(frame):
    return [(placement.phrase.text, *placement.starts) for placement in frame]


def test_the_doubted_word_goes_with_its_neighbours():
    line = parted("we walk down moon the long road")
    assert line.weakest(blaming(line, "moon")) >= {2, 3, 4}
    assert line.weakest(blaming(line, "road")) == {3, 4, 5, 6}


def test_a_given_word_stays_even_if_it_is_doubted():
    line = parted("we walk down moon the road", "moon")
    assert line.weakest(blaming(line, "moon")) == {1, 2, 4}


def test_what_stays_keeps_its_slots_and_its_inner_commas():
    line = parted("Golden morning, come, and stay away")
    assert standing(line.frame_without({5})) == [("Golden morning, come", 0), ("stay away", 6)]


def test_what_stays_keeps_its_script():
    line = parted("風吹過故鄉")
    assert standing(line.frame_without({1, 2})) == [("風", 0), ("故鄉", 3)]


def test_a_given_word_is_not_found_inside_another():
    line = parted("Moonlight and moon", "moon")
    assert [part.given for part in line.parts] == [False, False, True]


def test_a_drafted_word_is_the_one_on_its_own_slot():
    english = languages.get("en")
    plan = LinePlan(3, None).framed(((Placement(Phrase.of("go", english), (2,)),),))
    assert [part.given for part in Parted("Go on, go", plan, english).parts] == [0, 0, 0, 1]
