import pytest

from underlay.models.chat import Reply
from underlay.writing.writers.endpoint.replies import lines_of

BOTH = {4: ["The boat is late"], 5: ["I wait"]}


@pytest.mark.parametrize(
    "text",
    [
        "5. The boat is late\n6. I wait",
        "The boat is late,\r\nI wait.",
        "1. The boat is late\n2. I wait",
        "Sure! I tried my best.\n\n```text\nThe boat is late\nI wait\n```\nEnjoy the song",
        "Here are your two lines:\n[Verse]\nThe boat is late\nI wait\nI hope this helps!",
        'I can do that\n**Line 5:** "The boat is late" (4 syllables)\n- 6) I / wait - 2 syllables',
        "<think>\n5. The ship is late\n</think>\n5. The boat is late\n6. I wait",
        "5. The ship is late</think>5. The boat is late\n6. I wait",
        "第5行：The boat is late\n6、I wait",
        "5. Verse five:\nThe boat is late\n6. **Verse six**\nI wait\nI hope this helps!",
        "Line 5:\na) The boat is late\nLine 6:\na) I wait",
        "5. The boat is late | The _ is late\n6. I wait\n6. I \x1b[2Jstay",
    ],
)
def test_the_lines_are_found_however_they_are_dressed(text):
    assert lines_of(Reply(text), [4, 5]) == BOTH


def test_a_line_may_have_several_wordings():
    assert lines_of(Reply("1. a | b\n1. c"), [0]) == {0: ["a", "b", "c"]}


def test_the_row_at_which_a_reply_was_cut_off_is_no_line():
    assert lines_of(Reply("5. The boat is late\n6. I wai", True), [4, 5]) == {4: BOTH[4]}


@pytest.mark.parametrize(
    "text",
    ["", "<think>1. Hmm", "I'm sorry, I can’t help with that.", "抱歉，我无法提供这个内容。"],
)
def test_neither_a_thought_nor_a_refusal_is_sung(text):
    assert not any(lines_of(Reply(text), [0]).values())


def test_a_lyric_may_apologise():
    assert lines_of(Reply("I'm sorry, I can't help it"), [0]) == {0: ["I'm sorry, I can't help it"]}
