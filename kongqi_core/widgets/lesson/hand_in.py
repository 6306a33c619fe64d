"""The last widget of a lesson."""

from ipywidgets import Widget

from kongqi_core._catalogue import tr
from kongqi_core._checks import one_of
from kongqi_core.classroom import tracks
from kongqi_core.classroom.handin.codes import write_code
from kongqi_core.classroom.handin.own_progress import is_finished
from kongqi_core.classroom.handin.work import Work
from kongqi_core.classroom.tasks import checks
from kongqi_core.classroom.tasks.generators import skills_of
from kongqi_core.classroom.tasks.task_files import Folder, load_lessons
from kongqi_core.text import lessons
from kongqi_core.widgets.lesson import signposts
from kongqi_core.widgets.lesson.code_controls import code_controls
from kongqi_core.widgets.lesson.practice import Practice
from kongqi_core.widgets.lesson.signposts import Signposts
from kongqi_core.widgets.toolkit import markup
from kongqi_core.widgets.toolkit.board import Message
from kongqi_core.widgets.toolkit.controls import shared
from kongqi_core.widgets.toolkit.explorer import Explorer
from kongqi_core.widgets.toolkit.keeping import Keeper, the_desk
from kongqi_core.widgets.toolkit.own_tasks import own_tasks


class HandIn(Explorer):
    """What the learner achieved, what comes next, and the code that holds their answers."""

    def __init__(self, lesson: str, tasks: Folder = None) -> None:
        known = load_lessons(own_tasks(tasks))
        one_of(lesson, "The lesson", [*known, *known.faults])
        self._lesson, self._desk = known[lesson], the_desk()
        super().__init__("kq-wide kq-card")
        controls = self._controls
        self._next = tracks.following(lesson, signposts.pages_here())
        self._open(
            controls.html(
                lambda: signposts.task_buttons(signposts.standings(self._lesson), named=True)
            ),
            controls.fold(tr("Another like this"), self._practice, lambda: skills_of(lesson)),
            controls.html(self._what_next, css="kq-next"),
            controls.fold(tr("Hand in, or get a code to go on later"), self._code_controls),
            shared(Signposts),
        )
        self._stage.keep(Keeper(lesson, watched=lambda: (self._work(), self._desk.store.held)))

    @property
    def code(self) -> str:
        """The hand-in code as it stands."""
        return write_code(self._work())

    def _practice(self) -> list[Widget]:
        return [self._controls.own(Practice(self._lesson.name))]

    def _what_next(self) -> markup.Html:
        first = [signposts.card(page, tr("Up next")) for page in self._next[:1]]
        others = signposts.cards(self._next[1:]) if self._next[1:] else markup.NOTHING
        return markup.joined(*first, others, signposts.way_home())

    def _code_controls(self) -> list[Widget]:
        def advice() -> markup.Html:
            if desk.store.is_class:
                return markup.paragraphs(tr("With this code you can go on at home."))
            named = tr("Copy this code to hand in, or to go on later on another device.")
            return markup.paragraphs(named if self._work().nickname else unnamed)

        controls, desk = self._controls, self._desk
        unnamed = tr("Type a nickname first, so that your teacher knows whose work this is.")
        above = [controls.html(advice)]
        if not desk.store.is_class:
            caption = tr("Nickname (it need not be your real name)")
            above.append(controls.text(caption, lambda: self._work().nickname, desk.name))
        return [*above, *code_controls(self._stage, self._work, unnamed)]

    def _work(self) -> Work:
        return self._desk.kept(self._lesson.name).work

    def _view(self) -> Message:
        tasks = signposts.standings(self._lesson)
        marked = [each.state for each in tasks if checks.of(each.task).marked]
        unmarked = [each.state for each in tasks if not checks.of(each.task).marked]
        answered = len(marked) - marked.count("open")
        said = [lessons.progress(answered, marked.count("solved"), len(marked))]
        if unmarked:
            said.append(lessons.explained(unmarked.count("answered"), len(unmarked)))
        if self._desk.store.is_class:
            said.append(tr("Your teacher has your work already."))
        if is_finished(tasks):
            return Message(" ".join([tr("You have finished this lesson."), *said]), "good")
        return Message(" ".join(said))
