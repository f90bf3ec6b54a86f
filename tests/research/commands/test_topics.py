import json
import random

import pytest

from underlay.writing.plan.collocations import codes
from underlay.writing.plan.topics import load_topics

SUBJECTS = {
    "en": ["ocean waves harbor sail ship", "desert sand horse dust stone"],
    "zh": ["海浪 灯塔 码头 渔船 贝壳", "教室 黑板 操场 书包 老师"],
}
FRAMES = {"en": "{} and the {} are there", "zh": "{}还有{}在那里"}


def corpus(path, lang, songs):
    rng = random.Random(0)
    with path.open("w", encoding="utf-8") as rows:
        for number in range(songs):
            words = SUBJECTS[lang][number % 2].split()
            lines = [FRAMES[lang].format(*rng.sample(words, 2)) for _ in range(4)]
            print(json.dumps({"title": None, "sections": [{"lines": lines}]}), file=rows)
    return path


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_words_that_share_songs_come_out_close_and_vivid(underlay, tmp_path, lang):
    lyrics, out = corpus(tmp_path / "songs.jsonl", lang, 60), tmp_path / "model"
    done = underlay("train", "topics", lyrics, "--lang", lang, "--out", out)
    assert (done.status, "60 songs" in done.out) == (0, True)

    topics = load_topics(lang, str(out))
    (first, *same), other = (subject.split() for subject in SUBJECTS[lang])
    closeness = dict(zip(topics.words, topics.vectors @ topics.subject([first]), strict=True))
    assert min(map(closeness.get, same)) > max(map(closeness.get, other)) + 0.3
    vividness = dict(zip(topics.words, topics.vividness, strict=True))
    assert vividness[first] > vividness["the" if lang == "en" else "还有"]
    assert topics.collocations.has(*codes("在那里")[:, None])[0] == (lang == "zh")


def test_too_few_songs_are_refused(underlay, tmp_path):
    lyrics = corpus(tmp_path / "songs.jsonl", "en", 3)
    done = underlay("train", "topics", lyrics, "--lang", "en", "--out", tmp_path / "model")
    assert done.status == 2
    assert "give more songs" in done.err
    assert not (tmp_path / "model").exists()
