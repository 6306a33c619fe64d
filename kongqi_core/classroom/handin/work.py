"""What one learner has answered in one lesson. It holds answers, never marks."""

import re
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from kongqi_core._checks import shown, whole_number

Answer = tuple[int, ...]  # What the numbers mean is up to the task.

MAX_TASKS = 50
MAX_GENERATED = 200  # Practice goes on for ever, and its oldest tasks make room.
MAX_GENERATED_LENGTH = 1000
MAX_NAME_LENGTH = 40
MAX_NICKNAME_LENGTH = 30
MAX_ANSWER_LENGTH = 1000
MAX_NUMBER = 2**32 - 1
ID_BITS = 40  # Among 1,000 learners, the chance that two share an id is 1 in 2 million.

# Control characters, switches of writing direction, and what no file can store.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)


@dataclass(frozen=True)
class Entry:
    """The first and last try at a task. With hints but no tries yet, both answers are empty.

    A task that stands in no file is held whole in `generated`, which is as untrusted as an answer.
    """

    task: str
    revision: int
    first: Answer
    last: Answer
    tries: int
    hints: int
    solution_shown: bool = False
    generated: str = ""

    def __post_init__(self) -> None:
        _check_name(self.task, "A task id")
        for name in ("revision", "tries", "hints"):
            object.__setattr__(self, name, _number(getattr(self, name), f"An entry's {name}"))
        for name in ("first", "last"):
            object.__setattr__(self, name, _answer(getattr(self, name)))
        text = self.generated
        if not (text.isascii() and text.isprintable() and len(text) <= MAX_GENERATED_LENGTH):
            raise ValueError(
                f"A generated task is one line of up to {MAX_GENERATED_LENGTH} ASCII characters."
            )

    def continuing(self, older: "Entry") -> "Entry":
        """This entry, with what an older copy of it adds."""
        if (older.revision, older.generated) != (self.revision, self.generated):
            return max(self, older, key=lambda each: (each.revision, each.tries, each.generated))
        longer = self if self.tries > older.tries else older
        hints = max(self.hints, older.hints)
        seen = self.solution_shown or older.solution_shown
        if not self.tries or self.last == older.last:
            return replace(longer, hints=hints, solution_shown=seen)
        tries = max(self.tries, older.tries + 1)
        return replace(self, first=longer.first, tries=tries, hints=hints, solution_shown=seen)


@dataclass(frozen=True)
class Work:
    """`id` tells learners apart; `counter` rises with each change, so the latest work is known."""

    lesson: str
    id: int
    counter: int
    nickname: str
    entries: tuple[Entry, ...]

    def __post_init__(self) -> None:
        _check_name(self.lesson, "A lesson name")
        object.__setattr__(self, "id", whole_number(self.id, "The id", 0, 2**ID_BITS - 1))
        object.__setattr__(self, "counter", _number(self.counter, "The counter"))
        object.__setattr__(self, "entries", tuple(self.entries))
        if self.nickname != tidy_nickname(self.nickname):
            raise ValueError(
                f"A nickname is one tidy line of at most {MAX_NICKNAME_LENGTH} characters, "
                f"not {shown(self.nickname)}."
            )
        fixed = sum(not entry.generated for entry in self.entries)
        if fixed > MAX_TASKS:
            raise ValueError(f"A lesson has at most {MAX_TASKS} tasks, not {fixed}.")
        if len(self.entries) - fixed > MAX_GENERATED:
            raise ValueError(f"Work holds at most {MAX_GENERATED} generated tasks.")
        if len({entry.task for entry in self.entries}) < len(self.entries):
            raise ValueError("A task can have only one entry.")

    @classmethod
    def new(cls, lesson: str) -> "Work":
        """Empty work with a random id."""
        return cls(lesson, secrets.randbits(ID_BITS), 0, "", ())

    def entry(self, task: str) -> Entry | None:
        """What has been done on a task, if anything."""
        return next((entry for entry in self.entries if entry.task == task), None)

    def with_answer(self, task: str, revision: int, answer: Answer) -> "Work":
        """The work after one more try at a task."""
        old, answer = self.entry_for(task, revision), _answer(answer)
        first = old.first if old.tries else answer
        return self._with(replace(old, first=first, last=answer, tries=old.tries + 1))

    def with_hints(self, task: str, revision: int, count: int) -> "Work":
        """The work once `count` hints have been read. A hint cannot be unread."""
        old = self.entry_for(task, revision)
        return self._with(replace(old, hints=max(old.hints, _number(count, "The hint count"))))

    def with_solution_shown(self, task: str, revision: int) -> "Work":
        """The work once the worked solution has been read. It cannot be unread."""
        return self._with(replace(self.entry_for(task, revision), solution_shown=True))

    def with_generated(self, task: str, generated: str) -> "Work":
        """The work with a new generated task, whose revision is 1. One that it has stays."""
        if self.entry(task):
            return self
        return self._with(Entry(task, 1, (), (), 0, 0, generated=generated))

    def joined(self, other: "Work", checked_later: Mapping[str, bool] | None = None) -> "Work":
        """Two copies of one learner's work, task by task.

        `checked_later` says for a task whether our answer is the later one. Where that is not
        known, the copy with more tries is taken to be later, and then the one with more changes.
        """
        entries = {entry.task: entry for entry in self.entries}
        for theirs in other.entries:
            ours = entries.get(theirs.task, theirs)
            guess = (ours.tries, self.counter) > (theirs.tries, other.counter)
            if (checked_later or {}).get(theirs.task, guess):
                entries[theirs.task] = ours.continuing(theirs)
            else:
                entries[theirs.task] = theirs.continuing(ours)
        counter = max(self.counter, other.counter)
        newer = self if self.counter >= other.counter else other
        return replace(self, counter=counter, entries=_fitting(entries, newer))

    def entry_for(self, task: str, revision: int) -> Entry:
        """An answer to another revision answered another question, so it does not count."""
        entry = self.entry(task)
        if entry is not None and entry.revision == revision:
            return entry
        return Entry(task, revision, (), (), 0, 0)

    def _with(self, new: Entry) -> "Work":
        entries = {entry.task: entry for entry in (*self.entries, new)}
        return replace(self, counter=self.counter + 1, entries=_fitting(entries, self, new))


def _fitting(entries: Mapping[str, Entry], newer: Work, *newest: Entry) -> tuple[Entry, ...]:
    """The entries, less the oldest generated ones if there are too many."""
    generated = [task for task, entry in entries.items() if entry.generated]
    places = {entry.task: place for place, entry in enumerate((*newer.entries, *newest))}
    generated.sort(key=lambda task: places.get(task, -1))
    dropped = set(generated[:-MAX_GENERATED])
    return tuple(entry for task, entry in entries.items() if task not in dropped)


def latest(works: Iterable[Work]) -> tuple[Work, ...]:
    """One work for each learner and lesson. Another nickname on the same id is another learner."""
    joined: dict[tuple[str, int, str], Work] = {}
    for work in works:
        key = work.lesson, work.id, work.nickname
        joined[key] = joined[key].joined(work) if key in joined else work
    # A code from before its learner gave a nickname is only an earlier copy.
    for work in list(joined.values()):
        unnamed = joined.get((work.lesson, work.id, ""))
        if work.nickname and unnamed and unnamed.counter < work.counter:
            del joined[work.lesson, work.id, ""]
    return tuple(joined.values())


def _check_name(name: str, what: str) -> None:
    if not (isinstance(name, str) and re.fullmatch(rf"[\w-]{{1,{MAX_NAME_LENGTH}}}", name, re.A)):
        raise ValueError(
            f"{what} is 1 to {MAX_NAME_LENGTH} of A-Z, a-z, 0-9, _ and -, not {shown(name)}."
        )


def _number(value: int, what: str) -> int:
    if type(value) is int and 0 <= value <= MAX_NUMBER:
        return value  # The usual case, kept quick for a whole school's codes.
    return whole_number(value, what, 0, MAX_NUMBER)


def _answer(numbers: Iterable[int]) -> Answer:
    if not isinstance(numbers, Iterable):
        raise ValueError(f"An answer is a tuple of whole numbers, not {shown(numbers)}.")
    answer = tuple(_number(number, "Each number of an answer") for number in numbers)
    if len(answer) > MAX_ANSWER_LENGTH:
        raise ValueError(f"An answer has at most {MAX_ANSWER_LENGTH} numbers, not {len(answer)}.")
    return answer


def tidy_nickname(nickname: str) -> str:
    """One line without control characters, cut to length."""
    if not isinstance(nickname, str):
        raise ValueError(f"A nickname must be text, not {shown(nickname)}.")
    words = (_UNPRINTABLE.sub("", word) for word in nickname.split())
    return " ".join(filter(None, words))[:MAX_NICKNAME_LENGTH].rstrip()
