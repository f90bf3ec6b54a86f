from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.formats.scores import lyric, note, score_xml
from underlay import formats
from underlay.errors import InputError
from underlay.formats import limits

SCORE = score_xml([note("C4", 24, lyric("word"))])


def read(path, text):
    path.write_text(text)
    return formats.read(path)


def archive(path, members):
    with ZipFile(path, "w", ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return path


def test_stray_characters_around_the_score_are_ignored(tmp_path):
    assert read(tmp_path / "t.xml", f'\n<?xml version="1.0"?>{SCORE};').lines[0].text == "word"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SCORE[:-30], "cut short"),
        ("<html/>", "not a MusicXML score"),
        (SCORE.replace(">24<", ">long<"), "'long' where a number belongs"),
        (SCORE.replace(">24<", ">99999999<"), "more beats than the limit"),
        (SCORE.replace("<divisions>6", "<divisions>0"), "0 parts"),
    ],
)
def test_a_broken_score_is_refused_with_the_cause(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path / "t.xml", text)


@pytest.mark.parametrize("external", [False, True])
def test_entities_are_refused(tmp_path, external):
    (tmp_path / "other.txt").write_text("private")
    value = f'SYSTEM "{(tmp_path / "other.txt").as_uri()}"' if external else '"la la"'
    text = f"<!DOCTYPE score-partwise [<!ENTITY e {value}>]>" + SCORE.replace("word", "&e;")
    with pytest.raises(InputError, match="entities"):
        read(tmp_path / "t.xml", text)


def test_the_dtd_is_not_opened(tmp_path):
    (tmp_path / "broken.dtd").write_text("<!not a dtd")
    doctype = f'<!DOCTYPE score-partwise SYSTEM "{(tmp_path / "broken.dtd").as_uri()}">'
    assert read(tmp_path / "t.xml", doctype + SCORE).lines[0].text == "word"


@pytest.mark.parametrize("container", ['<rootfile full-path="b & c.xml"></wrong>', None])
def test_the_score_is_found_in_an_archive_with_a_bad_container_or_none(tmp_path, container):
    members = {"a.xml": "<other/>", "META-INF/container.xml": container} if container else {}
    path = archive(tmp_path / "t.mxl", {**members, "b & c.xml": SCORE})
    assert formats.read(path).lines[0].text == "word"


def test_an_archive_is_not_unpacked_past_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(InputError, match="limit of 1 MB"):
        formats.read(archive(tmp_path / "t.mxl", {"a.xml": SCORE + " " * 1_000_000}))


def test_an_archive_that_understates_its_size_is_damaged(tmp_path):
    path = archive(tmp_path / "t.mxl", {"a.xml": SCORE.ljust(1_000_000)})
    sizes = (size.to_bytes(4, "little") for size in (1_000_000, 1_000))
    path.write_bytes(path.read_bytes().replace(*sizes))
    with pytest.raises(InputError, match="damaged"):
        formats.read(path)


def test_a_truncated_archive_is_refused(tmp_path):
    path = archive(tmp_path / "t.mxl", {"a.xml": SCORE})
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(InputError, match="cut short"):
        formats.read(path)
