"""A class at a glance: learners by tasks, and learners by lessons."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kongqi_core._catalogue import tr, tr_in
from kongqi_core.classroom.handin import progress
from kongqi_core.classroom.handin.progress import Standing
from kongqi_core.classroom.handin.record import Member
from kongqi_core.classroom.handin.results import MarkedLearner, Marks
from kongqi_core.classroom.tasks import checks
from kongqi_core.text import teacher
from kongqi_core.widgets.teacher.remote import pickable
from kongqi_core.widgets.toolkit.markup import Html, tag

_SIGNS: Mapping[Standing, str] = {
    "right": "✓",
    "late": "(✓)",
    "wrong": "✗",
    "stuck": "!",
    "working": "…",
    "blank": "·",
    "shown": "→",
    "unmarked": "✎",
}
_MOST_MISCONCEPTIONS = 6


class Row(NamedTuple):
    name: str
    learner: MarkedLearner
    standings: Sequence[Standing]


def task_grid(marks: Marks, rows: Sequence[Row], *notes: Html) -> Html:
    """The grid and, beside it, its key, the `notes` and the commonest misconceptions."""
    tasks, words = marks.lesson.tasks, teacher.standings()

    def cells(row: Row) -> list[Html]:
        pairs = zip(row.standings, row.learner.results, strict=True)
        return [_cell(each, _SIGNS[each], result.status or words[each]) for each, result in pairs]

    def total(column: int) -> str:
        if not checks.of(tasks[column]).marked:
            return ""
        right = sum(row.learner.results[column].is_right for row in rows)
        return tr("{count} of {total}", count=right, total=len(rows))

    totals = map(total, range(len(tasks)))
    table = _table(
        [pickable("task", task.id, task.title or task.id) for task in tasks],
        [(row.name, cells(row)) for row in rows],
        tag("tr", tag("th", tr_in("answers", "Right")), *(tag("td", each) for each in totals)),
    )
    used = {each for row in rows for each in row.standings}
    key = (
        tag("span", tag("span", sign, data_standing=each), " ", words[each])
        for each, sign in _SIGNS.items()
        if each in used or each not in ("shown", "unmarked")
    )
    side = tag("div", tag("div", *key, css="kq-key"), *notes, *_misconceptions(marks))
    return tag("div", table, side, css="kq-beside")


def lesson_grid(members: Sequence[Member], all_marks: Sequence[Marks]) -> Html:
    """How many tasks each learner has right in each lesson, and who has handed in nothing."""
    columns = list(zip(all_marks, progress.scores(all_marks), strict=True))

    def cell(score: int | None, total: int) -> Html:
        if score is None:
            return _cell("blank", "–", tr("not handed in"))
        shade: Standing = "right" if score == total else "late" if 2 * score >= total else "wrong"
        return tag("td", f"{score}/{total}", data_standing=shade)

    table = _table(
        [pickable("lesson", marks.lesson.name, marks.lesson.title) for marks in all_marks],
        [(m.nickname, [cell(by.get(m.nickname), e.out_of) for e, by in columns]) for m in members],
    )
    missing = [
        note(marks.lesson.title, ", ".join(names))
        for marks, by_name in columns
        if (names := [each.nickname for each in members if each.nickname not in by_name])
    ]
    side = tag(
        "div", tag("p", tr("Not handed in"), css="kq-large"), *missing or [tag("p", tr("Nobody."))]
    )
    return tag("div", table, side, css="kq-beside")


def note(title: str, words: str) -> Html:
    return tag("p", tag("span", title, css="kq-title"), words)


def _table(
    heads: Sequence[Html], rows: Sequence[tuple[object, Sequence[Html]]], *foot: Html
) -> Html:
    head = tag("tr", *(tag("th", each, scope="col") for each in (tr("Learner"), *heads)))
    body = (tag("tr", tag("th", name, scope="row"), *cells) for name, cells in rows)
    table = tag(
        "table", tag("thead", head), tag("tbody", *body), tag("tfoot", *foot), css="kq-grid"
    )
    return tag("div", table, css="kq-matrix")


def _cell(standing: Standing, sign: str, words: str) -> Html:
    return tag("td", sign, tag("span", words, css="kq-unseen"), data_standing=standing, title=words)


def _misconceptions(marks: Marks) -> list[Html]:
    lines = [
        tag(
            "div",
            tag("b", count),
            pickable("task", task.id, tag("small", task.title or task.id), what),
            css="kq-mistake",
        )
        for count, task, what in marks.misconceptions()[:_MOST_MISCONCEPTIONS]
    ]
    title = tag("p", tr("Commonest misconceptions"), css="kq-title")
    return [title, *(lines or [tag("p", tr("None."))])]
