import re

import pytest

from tests.cbart import tiny


def test_a_model_is_trained_on_ones_own_sentences_and_measured(underlay, tmp_path):
    sentences, test = tmp_path / "sentences.txt", tmp_path / "test.txt"
    sentences.write_text("\n".join(tiny.SENTENCES))
    test.write_text("0\nKeywords:\train night\nGround truth:\tWe hear the rain at night .\n" * 2)
    new, further = tmp_path / "new", tmp_path / "further"
    train = ["train", "weave", "--news", sentences, "--minutes", 0.0001]

    assert underlay(*train, "--out", new, "--backbone", tiny.backbone(tmp_path / "b")).status == 0
    assert underlay(*train, "--out", further, "--from", new, "--restore", "tf-idf").status == 0

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", "")  # Java takes seconds to start METEOR.
        done = underlay("evaluate", "weave", test, "--model", further)
    assert re.search(r"keywords kept\W+100\.00", done.out)
    assert "METEOR needs Java" in done.err
