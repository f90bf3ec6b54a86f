import json

import pytest
import torch

from tests.unilg.tiny import SHAPE, VOCABULARY, beat_network, writer_network
from underlay import ModelError
from underlay.models.folder import CONFIG, WEIGHTS
from underlay.unilg.template_to_lyric import TemplateToLyric


def test_a_saved_network_loads_again(tmp_path):
    network = writer_network()
    network.batches_seen = 7
    network.save(tmp_path)
    loaded = TemplateToLyric.load(tmp_path)
    assert (loaded.batches_seen, loaded.shape) == (7, network.shape)
    assert loaded.vocabulary.characters == network.vocabulary.characters
    torch.testing.assert_close(loaded.state_dict(), network.state_dict(), atol=2e-3, rtol=0)


def test_a_folder_saved_before_networks_had_options_still_opens(tmp_path):
    writer_network().save(tmp_path)
    config = json.loads((tmp_path / CONFIG).read_bytes())
    del config["options"]
    (tmp_path / CONFIG).write_text(json.dumps(config))
    assert TemplateToLyric.load(tmp_path).options == writer_network().options


def test_a_network_without_some_streams_loads_without_them(tmp_path):
    TemplateToLyric(VOCABULARY, SHAPE, streams=["beat"]).save(tmp_path)
    assert list(TemplateToLyric.load(tmp_path).streams) == ["beat"]


def test_a_newer_format_is_refused(tmp_path):
    writer_network().save(tmp_path)
    config = json.loads((tmp_path / CONFIG).read_bytes())
    (tmp_path / CONFIG).write_text(json.dumps({**config, "format": 2}))
    with pytest.raises(ModelError, match="newer Underlay"):
        TemplateToLyric.load(tmp_path)


def test_the_other_kind_of_network_is_refused(tmp_path):
    beat_network().save(tmp_path)
    with pytest.raises(ModelError, match="holds a lyric-to-beat model"):
        TemplateToLyric.load(tmp_path)


def test_truncated_weights_are_refused(tmp_path):
    writer_network().save(tmp_path)
    (tmp_path / WEIGHTS).write_bytes((tmp_path / WEIGHTS).read_bytes()[:500])
    with pytest.raises(ModelError, match="no whole"):
        TemplateToLyric.load(tmp_path)
