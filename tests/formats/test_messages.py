import pickle
from pathlib import Path
from typing import get_args

import pytest

import underlay
from underlay.formats import files, limits

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize("things", get_args(limits.Counted))
def test_each_limit_has_a_wording(things):
    with pytest.raises(underlay.InputError, match="limit of 1,000"):
        limits.check_count(1001, 1000, things)


def test_an_error_names_the_file_on_one_line_and_keeps_the_code_of_its_cause():
    with pytest.raises(underlay.InputError) as raised, files.blaming(Path("a\nb")):
        underlay.read(EXAMPLES / "twinkle.mid", verse=3)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.code, error.arguments) == ("verse.not_there", {"verse": 3, "count": 1})
    assert str(error) == f"a b: {EXAMPLES / 'twinkle.mid'}: There is no verse 3. The file has 1."


def test_remarks_can_be_worded_by_another_shell(tmp_path):
    path = tmp_path / "tune.abc"
    path.write_text("X:1\nM:4/4\nL:1/4\nK:C\nCDEF|G4|\nw: a b c d\nw: e f g h\n")
    (remark,) = underlay.read(path).remarks
    assert remark.worded(str.upper) == "Read verse 1 of 2; VERSE picks another, or all."
