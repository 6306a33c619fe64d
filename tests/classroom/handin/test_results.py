import csv
import io

import pytest

from kongqi_core.classroom.handin.results import mark_class, mark_lesson
from kongqi_core.classroom.handin.spreadsheets import marks_csv, marks_csv_for_excel
from kongqi_core.classroom.handin.work import Work
from kongqi_core.classroom.tasks.task_files import load_lessons
from tests.classroom.nicknames import named

LESSONS = load_lessons()
NEW = Work.new("01_is_it_a_hexagon")


def statuses(*works):
    (marks,), _ = mark_class(works, LESSONS)
    return [learner.results[0].status for learner in marks.learners]


def rows(*works):
    return list(csv.DictReader(io.StringIO(marks_csv(mark_class(works, LESSONS)[0]))))


def test_of_one_learners_codes_the_latest_counts():
    first = NEW.with_answer("1-vote-l", 1, (1,))
    later = first.with_answer("1-vote-l", 1, (0,)).with_hints("1-vote-l", 1, 1)
    assert statuses(later, first) == ["right in 2 tries, 1 hint"]


def test_only_shared_or_missing_nicknames_get_a_tag():
    works = [named(Work.new(NEW.lesson), name) for name in ("", "Kim", "Sam", "Sam")]
    (marks,), _ = mark_class(works, LESSONS)
    assert ["#" in marks.name_of(each) for each in marks.learners] == [True, False, True, True]


def test_an_answer_to_another_revision_is_not_marked():
    assert statuses(NEW.with_answer("1-vote-l", 2, (0,))) == ["other version of the task"]


@pytest.mark.parametrize("answer", [(), (9,), (0, 0, 0), (2**32 - 1,) * 4, (1, 17, 33, 49, 65)])
def test_an_answer_that_fits_no_task_stops_no_marking(answer):
    for lesson in LESSONS.values():
        work = Work.new(lesson.name)
        for task in lesson.tasks:
            work = work.with_answer(task.id, task.revision, answer)
        (marks,), _ = mark_class([work], LESSONS)
        assert all(result.status for result in marks.learners[0].results)


def test_work_on_an_unknown_lesson_is_counted():
    assert mark_class([Work.new("other")], LESSONS) == ([], {"other": 1})


def test_each_lesson_keeps_its_own_columns():
    one = NEW.with_answer("1-vote-l", 1, (0,))
    two = Work.new("02_same_shape").with_answer("2-vote", 1, (1,))
    assert [(row["1-vote-l"], row["2-vote"], row["Right"]) for row in rows(one, two)] == [
        ("right", "", "1"),
        ("", "wrong", "0"),
    ]


@pytest.mark.parametrize("sign", "=+-@")
def test_a_nickname_is_never_a_formula(sign):
    (row,) = rows(named(NEW, f"{sign}A1;{sign}B2"))
    assert row["Nickname"] == f"'{sign}A1;'{sign}B2"


def test_rows_that_would_share_a_tag_are_told_apart():
    people = [(7, "Sam"), (7, "Kim"), (7 + 16**5, "Sam"), (7, ""), (7 + 16**5, "")]
    works = [Work(NEW.lesson, number, 0, name, ()) for number, name in people]
    marks = mark_lesson(LESSONS[NEW.lesson], works)
    assert len({marks.name_of(each) for each in marks.learners}) == 5
    assert [row[2] for row in marks.table()[1:]] == ["#00007", *(f"#00007-{n}" for n in "2345")]
    assert mark_lesson(marks.lesson, works[::-1]) == marks


@pytest.mark.parametrize(
    ("nickname", "cell"),
    [
        *((name, f"'{name}") for name in ("007", "1-2", "1e5", "3. Mai", "May 5", "WAHR", "=1")),
        *((name, name) for name in ("Zoë", "May", "Jana2", "7b Sam", "Kim, Sam; Ali")),
    ],
)
def test_the_csv_file_for_excel_has_tabs_and_keeps_nicknames_as_text(nickname, cell):
    data = marks_csv_for_excel(mark_class([named(NEW, nickname)], LESSONS)[0])
    (row,) = csv.DictReader(io.StringIO(data.decode("utf-16")), dialect="excel-tab")
    assert (row["Lesson"], row["Nickname"], row["Right"]) == (NEW.lesson, cell, "0")


def test_the_csv_for_programs_leaves_numbers_in_nicknames_alone():
    assert rows(named(NEW, "007"))[0]["Nickname"] == "007"
