from dataclasses import replace

from tests.writing.fakes import assignment, tune
from underlay.song import Idea
from underlay.writing.writers.causal import cues


def test_the_page_has_the_brief_the_lines_so_far_and_the_rhyme_to_answer():
    task = assignment(tune(4, 5), "Rain all the day", theme="rain", style="folk", rhyme="aa")
    assert cues.page(task) == "A song. rain\nStyle: folk\n\nVerse\n4:Rain all the day\n5~day:"


def test_the_songwriters_words_are_cued_and_a_planners_are_not():
    def cue(idea, **brief):
        task = assignment(tune(6), rhyme="free", lang="en", **brief)
        line = replace(task.plan.lines[0], suggested=("tea",), idea=idea)
        return cues.page(replace(task, plan=replace(task.plan, lines=(line,)))).splitlines()[-1]

    assert cue(Idea(image="tea"), keywords=("kettle",)) == "6 kettle:"
    assert cue(Idea(image="tea")) == "6 tea:"
    assert cue(Idea(image="tea").sealed()) == "6:"


def test_the_page_stays_short_in_a_long_song():
    page = cues.page(assignment(tune(*[2] * 200), *["a line"] * 199, rhyme="free", lang="en"))
    assert 12 <= page.count("a line") < 28
