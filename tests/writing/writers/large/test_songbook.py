from tests.writing.fakes import assignment, tune
from underlay.writing.plan.precedents import nearest_examples
from underlay.writing.writers.large.songbook import asking_for_line


def test_our_song_follows_the_nearest_example_as_far_as_it_is_written():
    task = assignment(tune(7, 7), "窗外下着小雨点", theme="想念外婆", style="民谣", rhyme="free")
    *_, nearest, ours = asking_for_line(task)[1].split("---\n\n")
    assert nearest_examples(task.plan, 1)[0].lines[-1] in nearest
    assert ours == "题目：想念外婆\n风格：民谣\n\n窗外下着小雨点\n"


def test_each_page_only_adds_to_the_last_so_that_it_is_read_once():
    song, lines = tune(*[2] * 6), ["a line"] * 5
    pages = [
        asking_for_line(assignment(song, *lines[:n], theme="tea", rhyme="free"))[1]
        for n in range(6)
    ]
    assert all(map(str.startswith, pages[1:], pages))
