from io import BytesIO

import numpy as np
import pytest
import soundfile

from tests.studio.helpers import Studio, ok


def test_a_line_is_sung_alone_with_its_first_vowel_after_the_lead_in(studio, singer):
    draft = studio.example()
    draft.edit("type", 2, text="see")
    samples, rate = soundfile.read(BytesIO(draft.send("GET", "/vocal?line=2").content))
    assert [phones[0] for phones in singer.spoken] == ["S IY"]
    lead_in = ok(draft.send("GET", "/music"))["lead_in"]
    assert np.argmax(np.abs(samples) > 0.2) / rate == pytest.approx(lead_in, abs=0.05)


def test_a_voice_is_downloaded_only_by_a_job(studio, singer):
    singer.is_at_hand, draft = False, studio.lyric()
    for route in ("/vocal?line=0", "/exports/mp3"):
        assert draft.send("GET", route).json()["code"] == "singing.no_voice"
    job = ok(draft.send("POST", "/jobs", json={"ask": "voice"}))
    assert Studio(studio.client).ended(job)["state"] == "done"
    assert draft.send("GET", "/vocal?line=0").content.startswith(b"RIFF")


def test_a_line_that_is_not_there_is_refused(studio):
    assert "no line 100" in studio.example().send("GET", "/vocal?line=99").json()["detail"]
