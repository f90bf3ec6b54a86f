import json
import tarfile
from contextlib import chdir
from pathlib import Path

import numpy as np
import pytest
from safetensors.torch import load_file

import underlay
from tests.released.pattern import LONG_LINES, pattern
from underlay.cbart.network import Cbart
from underlay.qa.auxiliary import Auxiliary
from underlay.revising.examiner import Calibration, TrainedExaminer
from underlay.unilg.english.adapter import EnglishAdapter
from underlay.unilg.lyric_to_beat import LyricToBeat
from underlay.unilg.lyric_to_structure import LyricToStructure
from underlay.unilg.template_to_lyric import TemplateToLyric
from underlay.writing.plan.collocations import codes
from underlay.writing.plan.topics import load_topics
from underlay.writing.rules.originality import is_copied

NETWORKS = {
    "writer": TemplateToLyric,
    "writer-t5": TemplateToLyric,
    "beats": LyricToBeat,
    "structure": LyricToStructure,
    "adapter": EnglishAdapter,
    "cbart": Cbart,
    "auxiliary": Auxiliary,
}


@pytest.fixture(scope="module", autouse=True)
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(Path(__file__).parent / "ce06586/models.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    with chdir(folder):
        yield folder


def assert_has_its_weights(network):
    trained = {name: w for name, w in network.named_parameters() if w.requires_grad}
    assert trained
    assert [name for name, w in trained.items() if not w.equal(pattern(name, w))] == []


@pytest.mark.parametrize("name", NETWORKS)
def test_a_network_opens_with_every_weight_and_setting(name, tmp_path):
    network = NETWORKS[name].load(Path(name))
    assert_has_its_weights(network)
    network.save(tmp_path)
    stored, kept = (json.loads(Path(at, "underlay.json").read_bytes()) for at in (name, tmp_path))
    del stored["format"]
    assert stored.items() <= kept.items()
    assert len(load_file(tmp_path / "model.safetensors")) == len(
        load_file(Path(name, "model.safetensors"))
    )


def test_an_examiner_opens_with_its_calibration():
    examiner = TrainedExaminer.load(Path("examiner"))
    assert_has_its_weights(examiner.head)
    assert examiner.calibration == Calibration(-2.0, 0.5, 0.75)


def test_a_writer_still_knows_the_lines_that_it_learned_from(models):
    assert [is_copied(line, models / "writer") for line in LONG_LINES] == [True, True]
    assert not any(map(is_copied, LONG_LINES))


def test_a_topic_table_opens_with_every_column(models):
    topics = load_topics("zh", str(models / "writer"))
    assert list(topics.words) == ["月光", "风雨", "天边"]
    assert topics.vectors == pytest.approx(np.array([[0.6, 0.8], [0, 1], [-1, 0]]), abs=0.02)
    assert topics.share.tolist() == [0.5, 0.25, 0.125]
    assert topics.vividness.tolist() == [1, 0.75, 0.5]
    assert topics.collocations.has(*map(codes, "月光花"))
    assert not topics.collocations.has(*map(codes, "花光月"))


def test_a_writer_still_writes(models):
    song = underlay.write("4", lang="zh", model=str(models / "writer"), seed=1, rhyme="free")
    (line,) = song.lines
    assert len(line.text) == 4
    assert set(line.text) <= set("我你风雨天边海山月光花下走来看见")
