from itertools import count

import pytest
from transformers import BertModel

from tests.qa.tiny import rows, save_reader, write_rows
from underlay.errors import InputError
from underlay.qa.answerer import Answerer
from underlay.qa.auxiliary import Auxiliary
from underlay.qa.classifier import Classifier
from underlay.qa.questions import read_questions
from underlay.research.training.loop import train
from underlay.research.training.qa_auxiliary import AuxiliaryTask


class Watched(Answerer):
    def attempt(self, question, context):
        vars(self).setdefault("contexts", set()).add(context)
        return super().attempt(question, context)


@pytest.fixture
def questions(tmp_path):
    return read_questions(write_rows(tmp_path / "rows.jsonl", rows(120)))


def test_training_learns_and_goes_on_from_its_weights_with_new_questions(tmp_path, questions):
    reader, dev = save_reader(tmp_path / "reader"), questions[:20]
    first, second = Watched(reader), Watched(reader)
    task = AuxiliaryTask(Auxiliary(reader).eval(), first, questions, dev)
    untrained = task.dev_loss()
    done = train(task, tmp_path / "run", minutes=0.2, clock=count().__next__)
    network = Auxiliary.load(tmp_path / "run")
    assert network.questions_seen == 4 * done.steps

    further = AuxiliaryTask(network, second, questions, dev)
    for batch in range(5):
        further.loss(network, batch)
    assert len(second.contexts) == 20
    assert not second.contexts & (first.contexts | {each.context for each in dev})
    assert further.dev_loss() == pytest.approx(done.best_dev_loss, rel=0.01)
    assert done.best_dev_loss < untrained


def test_a_plain_encoder_learns_from_the_top_answers_alone(tmp_path, questions):
    network = Classifier(save_reader(tmp_path / "encoder", BertModel)).eval()
    before = {name: weight.clone() for name, weight in network.body.encoder.named_parameters()}
    answerer = Answerer(save_reader(tmp_path / "reader"))
    task = AuxiliaryTask(network, answerer, questions, questions[:20])
    untrained = task.dev_loss()
    done = train(task, tmp_path / "run", minutes=0.2, clock=count().__next__)
    assert done.best_dev_loss < untrained
    assert not any(w.equal(before[name]) for name, w in network.body.encoder.named_parameters())


def test_the_dev_questions_cannot_be_the_ones_to_learn_from(tmp_path, questions):
    reader = save_reader(tmp_path / "reader")
    with pytest.raises(InputError, match="separate files"):
        AuxiliaryTask(Auxiliary(reader), Answerer(reader), questions, questions)
