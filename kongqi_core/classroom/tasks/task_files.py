"""Reads tasks from TOML files. A mistake is reported with its file and task."""

import re
import tomllib
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from kongqi_core._catalogue import ENGLISH, language, tr
from kongqi_core._checks import shown
from kongqi_core._text_files import decode
from kongqi_core.classroom.course import course_folder
from kongqi_core.classroom.handin.work import MAX_TASKS
from kongqi_core.classroom.tasks import checks, translations
from kongqi_core.classroom.tasks.task import Keys, Lesson, Task
from kongqi_core.classroom.tasks.task_table import read_task, require_plain_name
from kongqi_core.classroom.tasks.validation import refuse_unknown, with_guess

Folder = Path | str | None
_ENDING = re.compile(r"\.toml(\.txt)?$", re.IGNORECASE)  # Notepad adds .txt unasked.


class TaskError(ValueError):
    """A task file has a mistake, or a task cannot be found."""

    def _render_traceback_(self) -> list[str]:
        """A notebook shows only the message: the mistake is in the file, not in the cell."""
        return [str(self)]


class Lessons(dict[str, Lesson]):
    """The lessons that can be used. `faults` says, by lesson name, why each other one cannot."""

    def __init__(self) -> None:
        super().__init__()
        self.faults: dict[str, str] = {}

    def __missing__(self, name: str) -> Lesson:
        if name in self.faults:
            raise TaskError(self.faults[name])
        raise KeyError(name)


def task_files_in(folder: Path) -> list[Path]:
    """The files in `folder` that are meant as task files, if there is such a folder."""
    # Names with a leading dot are the helper files that macOS leaves on USB sticks.
    return sorted(path for path in folder.glob("[!.]*") if _ENDING.search(path.name))


def load_lessons(folder: Folder = None) -> Lessons:
    """The course's lessons, and those in `folder`, which replace any of the same name.

    A file with a mistake stops only its own lesson: see `Lessons.faults`.
    """
    good, lessons = {}, Lessons()
    homes: dict[str, str] = {}
    for name, path in _files_by_lesson(folder).items():
        try:
            lesson = _load(name, path)
            homes |= _new_ids(lesson, homes)
            good[name] = lesson
        except TaskError as error:
            lessons.faults[name] = str(error)
    lessons.update(sorted(good.items()))
    return lessons


def find_task(task_id: str, folder: Folder = None) -> Task:
    """The task with this id. If its file has a mistake, the TaskError names that mistake."""
    lessons = load_lessons(folder)
    tasks = {task.id: task for lesson in lessons.values() for task in lesson.tasks}
    if task_id in tasks:
        return tasks[task_id]
    files = _files_by_lesson(folder)
    for name, fault in lessons.faults.items():
        if _mentions(files[name], task_id):
            raise TaskError(fault)
    said = [with_guess(tr("There is no task {id}.", id=shown(task_id)), task_id, tasks)]
    if lessons.faults:
        said += [tr("It may be in a file with a mistake."), *lessons.faults.values()]
    raise TaskError(" ".join(said))


def prove(task: Task) -> None:
    """Raise unless the task's own solution passes its check."""
    try:
        verdict = checks.mark(task, checks.solution(task))
        if not verdict.right:
            raise ValueError(tr("Its solution does not pass: {why}", why=verdict.sentence))
    except (ValueError, OverflowError) as error:
        raise _in_task(f"{task.lesson}.toml", task.id, error) from None


def _files_by_lesson(folder: Folder) -> dict[str, Path]:
    """The course's lessons come first, so that another file cannot take their tasks' ids."""
    files = {path.stem: path for path in task_files_in(course_folder() / "tasks")}
    if folder is None:
        return files
    own = task_files_in(Path(folder))
    if not own:
        raise TaskError(tr("There is no .toml file of tasks in {folder}.", folder=folder))
    # Of a.toml and a.toml.txt, the one with the plain ending counts.
    own.sort(key=lambda path: path.suffix == ".toml")
    return files | {_ENDING.sub("", path.name): path for path in own}


def _load(name: str, path: Path) -> Lesson:
    try:
        return _read(name, path.name, path.read_bytes(), language(), _words_for(name, path))
    except OSError as error:
        mistake = tr("It cannot be opened ({cause}).", cause=error.strerror)
        raise TaskError(f"{path.name}: {mistake}") from None


def _words_for(name: str, path: Path) -> bytes | None:
    """The translation beside a task file, or else the course's."""
    if language() != ENGLISH:
        for folder in path.parent, course_folder() / "tasks":
            for words in task_files_in(folder / language()):
                if _ENDING.sub("", words.name) == name:
                    return words.read_bytes()
    return None


def _mentions(path: Path, task_id: str) -> bool:
    """Whether a file that may be no valid TOML has a line that gives this id."""
    line = rf"(?m)^[ \t]*id\W+{re.escape(str(task_id))}(?![\w-])"
    try:
        return bool(re.search(line, decode(path.read_bytes())))
    except OSError:
        return False


@lru_cache(maxsize=64)
def _read(name: str, file_name: str, data: bytes, code: str, words: bytes | None) -> Lesson:
    try:
        require_plain_name(name)
        document = _document(decode(data))
    except ValueError as error:
        raise TaskError(f"{file_name}: {error}") from None
    tasks = []
    for number, table in enumerate(document["task"], 1):
        try:
            tasks.append(read_task(name, table))
        except ValueError as error:
            raise _in_task(file_name, table.get("id", number), error) from None
    lesson = Lesson(name, str(document.get("title", name)), tuple(tasks))
    if words is None:
        return lesson
    return _translated(lesson, document["task"], f"{code}/{name}.toml", words)


def _translated(lesson: Lesson, tables: list[Keys], file: str, data: bytes) -> Lesson:
    """A task with no words of its own, or with those of another question, stays as it is."""
    try:
        document = _document(decode(data))
    except ValueError as error:
        raise TaskError(f"{file}: {error}") from None
    words_by_id = {str(words.get("id")): words for words in document["task"]}
    tasks, title = [], lesson.title
    for task, table in zip(lesson.tasks, tables, strict=True):
        words = words_by_id.get(task.id)
        if words is None or not translations.is_for(words, table):
            tasks.append(task)
            continue
        try:
            new = read_task(lesson.name, translations.translated(table, words))
        except ValueError as error:
            raise _in_task(file, task.id, error) from None
        twin = new.version_b and replace(new.version_b, untranslated=task.version_b)
        tasks.append(replace(new, untranslated=task, version_b=twin))
        title = str(document.get("title", title))
    return Lesson(lesson.name, title, tuple(tasks))


def _document(text: str) -> dict[str, Any]:
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if re.search(r"=\s*[“„]", text):
            raise ValueError(tr('{error}. Use straight quotes (").', error=error)) from None
        if re.search(r"(?m)^[^\"'#\n]*\u00a0", text):
            message = tr("{error}. Retype the spaces there: one is a no-break space.", error=error)
            raise ValueError(message) from None
        raise
    refuse_unknown(document, ("title", "task"))
    tables = document.get("task")
    if not (isinstance(tables, list) and all(isinstance(table, dict) for table in tables)):
        raise ValueError(tr("Each task begins with the line [[task]]."))
    if not 1 <= len(tables) <= MAX_TASKS:
        raise ValueError(tr("The number of tasks must be from 1 to {most}.", most=MAX_TASKS))
    return document


def _new_ids(lesson: Lesson, homes: dict[str, str]) -> dict[str, str]:
    """The lesson's name for each of its tasks' ids, none of which may have a home already."""
    new: dict[str, str] = {}
    for task in lesson.tasks:
        if home := homes.get(task.id) or new.get(task.id):
            mistake = tr("{lesson}.toml already has a task with this id.", lesson=home)
            raise _in_task(f"{lesson.name}.toml", task.id, mistake)
        new[task.id] = lesson.name
    return new


def _in_task(file: str, task: object, mistake: object) -> TaskError:
    return TaskError(tr("{file}, task {id}: {mistake}", file=file, id=shown(task), mistake=mistake))
