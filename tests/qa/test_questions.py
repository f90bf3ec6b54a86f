import gzip
import json

import pytest

from underlay.errors import InputError
from underlay.qa.questions import BadRow, Question, read_questions
from underlay.qa.spans import Span
from underlay.research.corpora.questions import shuffled

ROW = {"id": "a", "context": "Zoë sings.\u2028Al hums.", "question": "Who?", "answers": ["Zoë"]}
LINE = json.dumps(ROW, ensure_ascii=False)
QUESTION = Question("a", ROW["context"], "Who?", ("Zoë",))


@pytest.fixture
def read(tmp_path):
    def run(content, name="questions.jsonl"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_questions(tmp_path / name)

    return run


@pytest.mark.parametrize(
    "content",
    [
        f"{LINE}\n{LINE}",
        f"\ufeff{LINE}\r\n\r\n{LINE}\r\n",
        f"{LINE}\n{LINE}\n".encode("utf-16"),
        json.dumps([ROW, ROW | {"answers": {"text": ["Zoë"]}}], indent=2),
    ],
)
def test_rows_are_read_however_they_were_saved(read, content):
    assert read(content) == [QUESTION, QUESTION]


def test_squad_json_in_gzip(read):
    qas = [{"id": "a", "question": "Who?", "answers": [{"text": "Zoë"}]}, {"id": "b"}]
    squad = {"data": [{"paragraphs": [{"context": ROW["context"], "qas": qas}]}]}
    good, bad = read(gzip.compress(json.dumps(squad).encode()), "dev.json.gz")
    assert (good, bad.line) == (QUESTION, 2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (LINE[:20], "not valid JSON"),
        ("[1, 2]", "not a JSON object"),
        (json.dumps(ROW | {"context": " "}), '"context"'),
        (json.dumps(ROW | {"question": 7}), '"question"'),
        (json.dumps(ROW | {"id": {}}), '"id"'),
        (json.dumps(ROW | {"context": "\ud83d"}), "half of a character"),
    ],
)
def test_a_bad_row_has_its_line_number_and_spares_the_others(read, line, cause):
    before, bad, after = read(f"{LINE}\n\n{line}\n{LINE}\n")
    assert before == after == QUESTION
    assert isinstance(bad, BadRow)
    assert bad.line == 3
    assert cause in bad.error


def test_a_row_without_an_id_goes_by_its_line(read):
    assert read(f'{LINE}\n{{"context": "c", "question": "q"}}')[1].id == 2


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("\n", "q.jsonl", "no questions"),
        ('{\n "data": [\n', "q.json", r"JSON is broken .*line 3"),
        ('{"data": [1]}', "q.json", "nests"),
        (gzip.compress(LINE.encode())[:-9], "q.jsonl.gz", "not a whole gzip"),
    ],
)
def test_a_file_with_nothing_to_answer_is_refused(read, content, name, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read(content, name)


def test_exact_match_overlooks_case_articles_and_punctuation_only():
    question = Question(1, "", "", ("cellar", "The Blue Room"))
    assert question.is_answered_by(Span("blue  room.", 0))
    assert not question.is_answered_by(Span("blue", 0))


def test_no_context_serves_both_for_tuning_and_for_reporting():
    questions = [Question(n, f"context {n // 3}", f"question {n}") for n in range(300)]
    tune, test = shuffled(questions, "tune", seed=1), shuffled(questions, "test", seed=2)
    assert 30 < len(tune) == 300 - len(test) < 90
    assert not {each.context for each in tune} & {each.context for each in test}
    assert shuffled(questions[::-1], "test", seed=2) == test != shuffled(questions, "test")
