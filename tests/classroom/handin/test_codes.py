import random
import re
import string
import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kongqi_core.classroom.handin import codes
from kongqi_core.classroom.handin.codes import CodeError, read_code, write_code
from kongqi_core.classroom.handin.work import MAX_NUMBER, Entry, Work
from tests.classroom.nicknames import named

SAMPLE = Work(
    "01_is_it_a_hexagon",
    123_456_789_012,
    9,
    "Zoë 小明",
    (
        Entry("three-reflex", 1, (0, 64, 19, 37, 69, 83), (0, 17, 32, 49, 64, 200), 3, 1),
        Entry("vote", 2, (1,), (1,), 1, 0),
        Entry("angle_sum", 1, (540,), (720,), 2, 0),
        Entry("repair", 1, (), (), 0, 2),
    ),
)
CODE = write_code(SAMPLE)
SENTENCE = tuple(map(ord, "Die Dreiecke sind „kongruent“, weil drei Seiten gleich lang sind. " * 4))
SAMPLE_2 = SAMPLE.with_answer("why", 1, SENTENCE).with_solution_shown("repair", 1)
SAMPLE_2 = SAMPLE_2.with_generated("made", '{"any":"text"}').with_answer("made", 1, (7, 1))

names = st.text(string.ascii_letters + string.digits + "_-", min_size=1, max_size=40)
numbers = st.integers(0, 255) | st.integers(0, MAX_NUMBER)
answers = st.lists(numbers, max_size=64).map(tuple)
entries = st.lists(
    st.builds(Entry, names, numbers, answers, answers, numbers, numbers),
    max_size=4,
    unique_by=lambda entry: entry.task,
)
works = st.builds(
    named,
    st.builds(Work, names, st.integers(0, 2**40 - 1), st.integers(0, 999), st.just(""), entries),
    st.text(st.characters(), max_size=40),
)


def sealed(bits):
    """A code with a right checksum round any contents."""
    data = codes._letters(bits)
    return f"KQ01X{data}{codes._checksum(data, 1)}X0END"


def test_a_saved_code_of_the_first_version_is_still_read():
    saved = Path(__file__).parents[2] / "samples" / "hand-in-code-1.txt"
    assert read_code(saved.read_text(encoding="utf-8")) == SAMPLE


def test_a_saved_code_of_the_second_version_is_still_read():
    saved = Path(__file__).parents[2] / "samples" / "hand-in-code-2.txt"
    assert read_code(saved.read_text(encoding="utf-8")) == SAMPLE_2
    assert len(write_code(SAMPLE_2)) < len(CODE) + len(SENTENCE)


@pytest.mark.parametrize("number", [0, 0xD800, 0x10FFFF, MAX_NUMBER])
def test_an_answer_of_a_thousand_numbers_comes_back(number):
    work = SAMPLE.with_answer("why", 1, (number,) * 1000)
    assert read_code(write_code(work)) == work


def test_a_small_code_cannot_unpack_to_a_large_one():
    start = codes._name("a") + "0" * 40 + codes._number(0) + codes._list([]) + codes._number(0)
    data = codes._letters(start + codes._packed("a" * 50_000))
    with pytest.raises(CodeError, match="more than any lesson"):
        read_code(f"KQ02X{data}{codes._checksum(data, 2)}X0END")


def test_a_shown_solution_stays_shown_when_copies_are_joined():
    seen, later = SAMPLE.with_solution_shown("vote", 2), SAMPLE.with_answer("vote", 2, (0,))
    for joined in (seen.joined(later), later.joined(seen)):
        assert (joined.entry("vote").solution_shown, joined.entry("vote").last) == (True, (0,))


def test_the_oldest_generated_tasks_make_room_and_an_old_copy_does_not_bring_them_back():
    works = [SAMPLE]
    for number in range(230):
        works.append(works[-1].with_generated(f"t{number}", "{}"))
    new, old = works[-1], works[100]
    assert [entry.task for entry in new.entries[4:]] == [f"t{n}" for n in range(30, 230)]
    assert new.joined(old) == old.joined(new) == read_code(write_code(new)) == new


@given(works)
def test_any_work_comes_back_from_one_word_of_letters_and_digits(work):
    code = write_code(work)
    assert re.fullmatch("KQ01X[A-Z2-7]+X0END", code)
    assert read_code(code) == read_code(code.lower()) == work


def test_a_full_lesson_takes_under_400_characters():
    dice = random.Random(1)
    work = Work("05_play_kongruentia", 2**40 - 1, 200, "Maximiliane Müller-Lüdenscheid", ())
    for task in range(6):
        for _ in range(12):
            hexagon = tuple(dice.sample(range(128, 256), 6))
            work = work.with_answer(f"win-in-pips-{task:02}", 2, hexagon)
        work = work.with_hints(f"win-in-pips-{task:02}", 2, 3)
    assert len(write_code(work)) < 400


def test_the_largest_possible_work_fits():
    top = MAX_NUMBER
    full = [Entry(f"{i:_>40}", top, (top,) * 64, (top - 1,) * 64, top, top) for i in range(50)]
    work = Work("_" * 40, 2**40 - 1, top, "\U0010fffd" * 30, full)
    assert read_code(write_code(work)) == work


def test_every_changed_dropped_or_swapped_character_is_caught():
    for i, old in enumerate(CODE):
        changes = [CODE[:i] + new + CODE[i + 1 :] for new in [*string.digits, *"AQXZ é", ""]]
        changes.append(CODE[:i] + CODE[i + 1 : i + 2] + old + CODE[i + 2 :])
        for changed in set(changes) - {CODE}:
            with pytest.raises(CodeError):
                read_code(changed)


@given(works, st.integers(0, 10**6), st.sampled_from(string.ascii_uppercase + string.digits))
def test_a_changed_character_is_caught_in_any_code(work, place, new):
    code = write_code(work)
    i = place % len(code)
    if code[i] != new:
        with pytest.raises(CodeError):
            read_code(code[:i] + new + code[i + 1 :])


@pytest.mark.parametrize("width", [1, 3, 20, 72])
@pytest.mark.parametrize(
    "gap", ["\n", "\r\n> > ", " ", "=\n", "=20\n", "-\n", "\u200b", "<wbr>", "<br>&gt; ", "\\n"]
)
def test_a_code_may_be_broken_anywhere(width, gap):
    text = f"Dear Ms Jahn,\nKongqi 01: “{gap.join(textwrap.wrap(CODE, width))}”. The end"
    assert read_code(text) == SAMPLE


def test_turkish_changes_of_case_do_no_harm():
    assert "I" in CODE
    assert read_code(CODE.replace("I", "ı")) == read_code(CODE.replace("I", "İ")) == SAMPLE


def test_the_same_code_twice_is_one_code():
    assert read_code(CODE + CODE) == SAMPLE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "0 different codes"),
        (CODE[:-20], "cut off"),
        (CODE[20:], "beginning of this code is missing"),
        (CODE[:20] + CODE[40:], "damaged"),
        ("KQ01XX0END", "damaged"),
        ("KQ03X anything", r"newer Kongqi made this code \(format 3\)"),
        (CODE + write_code(named(SAMPLE, "Bo")), "2 different codes"),
        ("KQ01X" + "A" * 60_000 + "X0END", "more than any lesson"),
    ],
    ids=range(8),
)
def test_a_code_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(CodeError, match=cause):
        read_code(text)


def test_a_code_that_claims_a_million_tasks_is_refused_unread():
    start = codes._name("a") + "0" * 40 + codes._number(0) + codes._list([])
    assert read_code(sealed(start + codes._number(0))) == Work("a", 0, 0, "", ())
    with pytest.raises(CodeError, match="more than any lesson"):
        read_code(sealed(start + codes._number(10**6)))


def test_nonsense_under_a_right_checksum_is_refused_or_is_proper_work():
    bits = CODE[5:-12].translate(codes._BITS_OF)
    for i, bit in enumerate(bits):
        try:
            work = read_code(sealed(bits[:i] + "10"[int(bit)] + bits[i + 1 :]))
        except CodeError:
            continue
        assert read_code(write_code(work)) == work
