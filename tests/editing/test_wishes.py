import pytest

from underlay.brief import Brief
from underlay.editing.wishes import with_wish


@pytest.mark.parametrize(
    ("wish", "avoid", "style"),
    [
        ("sadder", (), "folk, sadder"),
        ("No moon", ("moon",), "folk"),
        ("sadder, and without the word “heart”", ("heart",), "folk, sadder"),
        ("don't mention rain or snow", ("rain", "snow"), "folk"),
        ("not so sweet", (), "folk, not so sweet"),
        ("nostalgic", (), "folk, nostalgic"),
        ("伤感一点，不要月亮", ("月亮",), "folk, 伤感一点"),
        ("别再提到眼泪", ("眼泪",), "folk"),
        ("不要写太伤感", (), "folk, 不要写太伤感"),
        ("", (), "folk"),
    ],
)
def test_what_is_not_wanted_is_barred_and_the_rest_is_style(wish, avoid, style):
    brief = with_wish(Brief(style="folk", avoid=("love",)), wish)
    assert (brief.avoid, brief.style) == (("love", *avoid), style)
