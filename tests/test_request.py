import pytest

from underlay import BriefError
from underlay.brief import Brief, split_list
from underlay.request import Request


def test_lists_are_parted_at_either_kind_of_comma():
    assert split_list("月光，old  guitar, 海、海,") == ("月光", "old guitar", "海")
    assert split_list(["well, well", " "]) == ("well, well",)


def test_options_amend_a_request_and_leave_the_rest():
    request = Request(brief=Brief(theme="rain"), seed=3).with_options(keywords="a, b", retry="none")
    assert request == Request(brief=Brief("rain", ("a", "b")), seed=3, retry=("none",))


def test_a_misspelt_option_and_a_negative_seed_are_refused():
    with pytest.raises(TypeError, match="keyword_s"):
        Request().with_options(keyword_s="a")
    with pytest.raises(BriefError, match="negative"):
        Request().with_options(seed=-1)
