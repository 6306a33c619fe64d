import numpy as np
import pytest

from kongqi_core.classroom.handin.work import Entry, Work, latest, tidy_nickname
from tests.classroom.nicknames import named

EMPTY = Work("lesson", 7, 0, "", ())


def test_new_work_is_empty_and_has_an_id_of_its_own():
    works = [Work.new("01_is_it_a_hexagon") for _ in range(20)]
    assert len({work.id for work in works}) == 20
    assert (works[0].counter, works[0].nickname, works[0].entry("any")) == (0, "", None)


def test_the_first_and_the_last_try_are_kept():
    work = EMPTY.with_answer("a", 1, (1,)).with_answer("b", 1, (9,))
    work = work.with_answer("a", 1, (2,)).with_answer("a", 1, (3, 4))
    assert work.entries == (Entry("a", 1, (1,), (3, 4), 3, 0), Entry("b", 1, (9,), (9,), 1, 0))
    assert work.counter == 4


def test_an_empty_answer_is_a_try_too():
    work = EMPTY.with_answer("a", 1, ()).with_answer("a", 1, (2,))
    assert work.entry("a") == Entry("a", 1, (), (2,), 2, 0)


def test_a_hint_can_come_before_any_answer_and_cannot_be_unread():
    work = EMPTY.with_hints("a", 1, 2)
    assert work.entry("a") == Entry("a", 1, (), (), 0, 2)
    work = work.with_answer("a", 1, (5,)).with_hints("a", 1, 1)
    assert (work.entry("a"), work.counter) == (Entry("a", 1, (5,), (5,), 1, 2), 3)


def test_an_entry_of_another_revision_is_replaced():
    work = EMPTY.with_hints("a", 1, 2).with_answer("a", 1, (1,))
    assert work.with_answer("a", 2, (8,)).entries == (Entry("a", 2, (8,), (8,), 1, 0),)
    assert work.with_hints("a", 2, 1).entries == (Entry("a", 2, (), (), 0, 1),)


def test_numpy_numbers_become_plain_ones():
    assert repr(EMPTY.with_answer("a", 1, np.array([3, 4])).entry("a").last) == "(3, 4)"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Zoë \t Öztürk\n", "Zoë Öztürk"),
        ("A\x00n\x1bn\u202ea\ud800", "Anna"),
        ("小明 👩\u200d🔬", "小明 👩\u200d🔬"),
        ("=$x$ <b>", "=$x$ <b>"),
        ("x" * 29 + " yz", "x" * 29),
    ],
    ids=range(5),
)
def test_a_nickname_is_one_short_line_of_any_script(typed, kept):
    assert tidy_nickname(typed) == kept


def test_two_copies_are_joined_task_by_task_in_either_order():
    shared = EMPTY.with_answer("a", 1, (1,)).with_answer("d", 1, (3,))
    school = shared.with_answer("b", 1, (2,)).with_hints("c", 1, 3)
    home = shared.with_answer("a", 1, (4,)).with_answer("c", 1, (5,)).with_answer("d", 2, (6,))
    entries = {
        Entry("a", 1, (1,), (4,), 2, 0),
        Entry("b", 1, (2,), (2,), 1, 0),
        Entry("c", 1, (5,), (5,), 1, 3),
        Entry("d", 2, (6,), (6,), 1, 0),
    }
    for joined in (school.joined(home), home.joined(school), home.joined(school).joined(shared)):
        assert set(joined.entries) == entries


def test_a_code_from_before_the_nickname_is_no_second_learner_but_another_nickname_is():
    ada = named(EMPTY, "Ada")
    bo = named(ada, "Bo")
    assert latest([EMPTY, ada, bo]) == (ada, bo)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Work.new("two words"), "lesson name"),
        (lambda: Work.new("x" * 41), "1 to 40"),
        (lambda: EMPTY.with_answer("größe", 1, ()), "task id"),
        (lambda: EMPTY.with_answer("a", 1, (-1,)), "not -1"),
        (lambda: EMPTY.with_answer("a", 1, (0.5,)), "not 0.5"),
        (lambda: EMPTY.with_answer("a", 1, 3), "tuple"),
        (lambda: EMPTY.with_answer("a", 1, (0,) * 1001), "at most 1,?000"),
        (lambda: EMPTY.with_hints("a", 1, -1), "hint count"),
        (lambda: tidy_nickname(None), "must be text"),
        (lambda: Work("a", 2**40, 0, "", ()), "The id"),
        (lambda: Work("a", 0, 0, "x" * 31, ()), "at most 30"),
        (lambda: Work("a", 0, 0, "", [Entry("a", 1, (), (), 0, 0)] * 2), "only one entry"),
        (lambda: Work("a", 0, 0, "", [Entry(f"t{i}", 1, (), (), 0, 0) for i in range(51)]), "50"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
