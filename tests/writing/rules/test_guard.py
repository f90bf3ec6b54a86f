from tests.writing.fakes import FakeWriter, texts, tune, write
from underlay import languages
from underlay.writing.plan.frames import frames_of
from underlay.writing.rules.originality import TrainingLines


class FoulWriter(FakeWriter):
    """Its favourite character is innocent alone."""

    def __init__(self):
        super().__init__("zh", favourites=["逼"], beam_width=12)

    def words(self):
        return [*super().words(), "傻", "逼"]


def completed(**brief):
    mandarin = languages.get("zh")
    frames = [frames_of(languages.syllables_of("傻_", mandarin), 2, mandarin)]
    song = write(tune(2), FoulWriter(), frames=frames, **brief)
    return song.lines[0].text


def test_profanity_is_written_only_for_an_explicit_brief():
    assert completed(explicit=True) == "傻逼" != completed()


def test_profanity_that_the_songwriter_gave_is_sung():
    (line,) = texts(write(tune(6), FakeWriter("en"), keywords=("shit",)))
    assert "shit" in line.lower()


def test_a_line_that_the_writer_was_trained_on_is_drawn_again(tmp_path):
    writer = FakeWriter("zh")

    def line(**brief):
        song = write(tune(9), writer, model=str(tmp_path), **brief)
        return song.lines[0]

    first = line().text
    assert line().text == first
    TrainingLines.of([first]).save(tmp_path)
    again = line()
    assert first not in (again.text, *again.alternatives)
    assert line(hook=first[:-1]).text.count(first[:-1]) == 1
    assert line(hook=first).text == first
