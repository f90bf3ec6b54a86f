import lzma

import numpy as np
import pytest

from underlay.errors import ModelError
from underlay.writing.plan import topics as module
from underlay.writing.plan.collocations import EDGE, Collocations, codes
from underlay.writing.plan.topics import Topics, load_topics, table_path


def table(words=("sea", "sailor", "sailing", "desert")):
    return Topics(
        "en",
        words,
        Collocations.learn(["海边的风"] * 2),
        vectors=np.array([[1, 0.2], [1, 0], [1, 0.1], [0, 1]], np.float32),
        share=np.full(4, 0.01, np.float32),
        vividness=np.ones(4, np.float32),
    )


def test_a_saved_table_comes_back_and_wins_over_the_bundled_one(tmp_path):
    table().save(table_path(tmp_path, "en"))
    loaded = load_topics("en", str(tmp_path))
    assert list(loaded.words) == list(table().words)
    np.testing.assert_allclose(loaded.vectors, table().vectors, atol=0.04)
    assert loaded.collocations.has(*codes("海边的")[:, None])
    assert load_topics("zh", str(tmp_path)) is load_topics("zh")
    assert load_topics("en", "some-hub/" + "long" * 99) is load_topics("en")


@pytest.mark.parametrize("content", [b"", b"not a table", lzma.compress(b"nor this")])
def test_a_damaged_table_is_refused(tmp_path, content):
    table_path(tmp_path, "en").write_bytes(content)
    with pytest.raises(ModelError, match="underlay train topics"):
        load_topics("en", str(tmp_path))


def test_a_newer_table_is_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(module, "FORMAT", module.FORMAT + 1)
        table().save(table_path(tmp_path, "en"))
    with pytest.raises(ModelError, match="upgrade"):
        load_topics("en", str(tmp_path))


def test_an_unknown_word_borrows_the_meaning_of_its_kin():
    assert table().subject(["sailboat"]) @ table().subject(["sea"]) > 0.9
    assert not table().subject(["quasar"]).any()
    mandarin = load_topics("zh")
    assert "海螺壳" not in mandarin.index
    shell = mandarin.subject(["海螺壳"])
    assert shell @ mandarin.subject(["沙滩"]) > shell @ mandarin.subject(["教室"]) + 0.2


def test_collocations_know_runs_sung_twice_and_how_lines_open_and_close():
    known = Collocations.learn(["我们一起走", "我们一起走", "只有一次"])

    def has(run):
        return bool(known.has(*codes(run)[:, None])[0])

    assert all(map(has, ["们一起", EDGE + "我们", "起走" + EDGE, "们一起走", "一起走" + EDGE]))
    assert not any(map(has, ["有一次", "一起" + EDGE, "起一们", "走" + EDGE + "我"]))
