from dataclasses import replace

import pytest

import underlay
from underlay import languages
from underlay.errors import InputError
from underlay.formats.decoding import decode, encode


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("", "utf-8"),
        ("好一朵茉莉花", "utf-8"),
        ("好一朵茉莉花", "utf-8-sig"),
        ("好一朵茉莉花", "utf-16"),
        ("好一朵茉莉花", "utf-32"),
        ("Amazing grace", "utf-16-le"),
        ("长亭外\n古道边\n芳草碧连天\n", "utf-16-be"),
        ("A\0ma\0zing\0 grace\0", "utf-8"),
        ("明月", "gbk"),
        ("长亭外，古道边", "gbk"),
        ("長亭外，古道邊", "gbk"),
        ("長亭外", "big5"),
        ("好一朵茉莉花", "big5"),
        ("さくら", "shift_jis"),
        ("荒城の月", "shift_jis"),
        ("It’s a long way", "cp1252"),
        ("Frère Jacques, schöne Müllerin", "cp1252"),
        ("“Café”", "cp1252"),
    ],
)
def test_short_texts_are_recognised(text, encoding):
    assert decode(text.encode(encoding))[0] == text


def test_the_name_encodes_the_text_back_to_the_same_bytes():
    data = "長亭外，古道邊".encode("big5")
    text, encoding = decode(data)
    assert text.encode(encoding) == data


def test_one_bad_byte_does_not_garble_the_rest():
    assert decode("长亭外，古道边，芳草碧连天".encode()[:-1]) == (
        "长亭外，古道边，芳草碧连\ufffd",
        "utf-8",
    )


def test_a_given_encoding_is_obeyed():
    assert decode("明月".encode("gbk"), "latin-1") == ("Ã÷ÔÂ", "latin-1")


@pytest.mark.parametrize(
    ("encoding", "cause"), [("klingon", "no encoding"), ("hex", "no encoding"), ("ascii", "valid")]
)
def test_a_wrong_encoding_is_refused(encoding, cause):
    with pytest.raises(InputError, match=cause):
        decode("明月".encode(), encoding)


@pytest.mark.parametrize(
    ("written", "given", "declared", "read"),
    [
        ("cp1250", None, "CP1250", "cp1250"),
        ("cp1250", "cp1252", "CP1250", "cp1252"),
        ("utf-8", None, "CP1250", "utf-8"),
        ("utf-16", None, "CP1250", "utf-16"),
    ],
)
def test_the_user_outranks_a_declaration_and_so_does_unicode(written, given, declared, read):
    assert decode(f"{declared} Dobrou noc, květino".encode(written), given, declared)[1] == read


@pytest.mark.parametrize("declared", ["UTF-8", "UTF-16", "klingon", "hex"])
def test_a_declaration_that_cannot_be_true_is_passed_over(declared):
    text = f"{declared:8}长亭外，古道边"
    assert decode(text.encode("gbk"), None, declared)[0] == text


def test_the_only_words_may_come_late_in_a_file():
    text = "la la\n" * 50_000 + "长亭外，古道边"
    assert decode(text.encode("gbk"))[0] == text


@pytest.mark.parametrize(("text", "encoding"), [("明月", "cp1252"), ("〜", "cp932")])
def test_no_character_is_dropped_or_swapped_for_a_look_alike(text, encoding):
    assert encode(text, encoding) == text.encode()


FILES = {
    "a.lrc": "[ti:{title}]\n[00:01.00]one two\n",
    "a.cho": "{{title: {title}}}\n[C]one two\n",
    "a.abc": "%%abc-charset {encoding}\nX:1\nT:{title}\nM:4/4\nL:1/4\nK:C\nC D|\nw: one two\n",
    "a.txt": "#ENCODING:{encoding}\n#TITLE:{title}\n#BPM:100\n: 0 4 0 one\n: 4 4 2  two\nE\n",
    "a.ust": "[#VERSION]\nUST Version1.2\nCharset={encoding}\n[#SETTING]\nProjectName={title}\n"
    "[#0000]\nLength=480\nLyric=one\nNoteNum=60\n[#0001]\nLength=480\nLyric=two\nNoteNum=62\n",
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Café d’été", "cp1252"),
        ("長亭外，古道邊", "big5"),
        ("荒城の月", "cp932"),
        ("Plain", "cp1252"),
    ],
)
def test_words_that_the_encoding_lacks_are_saved_with_all_the_rest(tmp_path, name, title, encoding):
    path = tmp_path / name
    path.write_bytes(FILES[name].format(title=title, encoding=encoding).encode(encoding))
    song = underlay.read(path)
    line = languages.set_words(song.lines[0], "远乡", languages.get("zh"))
    replace(song, lines=(line,)).save(path)
    again = underlay.read(path)
    assert (again.title, again.lines[0].text) == (title, "远乡")
    assert encoding not in path.read_text("utf-8")


@pytest.mark.parametrize("name", ["a.abc", "a.txt", "a.ust"])
def test_a_file_is_read_in_the_encoding_that_it_declares(tmp_path, name):
    path = tmp_path / name
    path.write_bytes(FILES[name].format(title="Květina", encoding="cp1250").encode("cp1250"))
    assert underlay.read(path).title == "Květina"


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("好一朵美丽的茉莉花", "gbk"),
        ("好一朵美麗的茉莉花", "big5"),
        ("さくらさくらやよいのそらは", "cp932"),
    ],
)
def test_a_few_words_are_recognised_among_the_settings_of_a_project(tmp_path, words, encoding):
    note = "[#{:04}]\nLength=480\nLyric={}\nNoteNum=60\nIntensity=100\nEnvelope=0,5,35,0,100,0\n"
    notes = "".join(note.format(*numbered) for numbered in enumerate(words * 4))
    (path := tmp_path / "a.ust").write_bytes(f"[#SETTING]\n{notes}".encode(encoding))
    slots = [slot for line in underlay.read(path).lines for slot in line.slots]
    assert "".join(slot.text for slot in slots) == words * 4
