from tests.writing.fakes import FakeWriter, texts, tune, write


def test_a_name_or_a_rare_word_of_the_theme_can_be_sung():
    scorer = FakeWriter("en", favourites=["Tilda", "harmonium"])
    (line,) = texts(write(tune(6), scorer, theme="Tilda plays the harmonium", rhyme="free"))
    assert "Tilda" in line or "harmonium" in line.lower()
