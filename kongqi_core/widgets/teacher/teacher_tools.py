"""Buttons for what the `kongqi` command does: worksheets and links."""

from kongqi_core._catalogue import tr, tr_in
from kongqi_core.classroom import links
from kongqi_core.classroom.course import course_folder, lesson_titles
from kongqi_core.classroom.tasks.task import Lesson
from kongqi_core.classroom.tasks.task_files import Folder
from kongqi_core.text import teacher
from kongqi_core.widgets.teacher.marking import by_title, teachers_lessons
from kongqi_core.widgets.teacher.practice_sets import SetMaker
from kongqi_core.widgets.toolkit import markup
from kongqi_core.widgets.toolkit.board import Message
from kongqi_core.widgets.toolkit.controls import attribute
from kongqi_core.widgets.toolkit.explorer import Explorer
from kongqi_core.widgets.toolkit.markup import Html, tag
from kongqi_core.widgets.toolkit.stage import Stage, refusing


def download_worksheet(stage: Stage, lesson: Lesson, paper: str = "a4", seed: int = 1) -> None:
    from kongqi_core.classroom.worksheets import worksheet  # Loads matplotlib's PDF side.

    with refusing():
        pdf = worksheet(lesson, paper, seed)
    stage.board.download(f"{lesson.name}.pdf", pdf, "application/pdf")
    stage.say(teacher.downloaded(f"{lesson.name}.pdf"), "good")


class Worksheets(Explorer):
    """Downloads a lesson as a PDF."""

    def __init__(self, tasks: Folder = None) -> None:
        self._tasks, self._lessons = tasks, teachers_lessons(tasks)
        super().__init__("kq-wide")
        self._name, self._paper, self._seed = next(iter(self._lessons), None), "a4", 1
        controls = self._controls
        self._menu = controls.menu(tr("Lesson"), self._titles(), *attribute(self, "_name"))
        self._open(
            self._menu,
            controls.menu(
                tr("Paper"),
                {tr("A4"): "a4", tr_in("paper", "Letter"): "letter"},
                *attribute(self, "_paper"),
            ),
            controls.slider(
                tr("Seed: another number gives other versions"),
                *attribute(self, "_seed"),
                lambda: (1, 30),
            ),
            controls.row(
                controls.button(
                    tr("Download the PDF"), self._download, lambda: self._name, css="kq-primary"
                ),
                controls.button(tr("Read the task files again"), self._read_again),
            ),
            controls.html(lambda: markup.paragraphs(*self._lessons.faults.values())),
            controls.fold(
                tr("Practice sets and tests"), SetMaker(self._stage, lambda: self._paper).controls
            ),
        )

    def _titles(self) -> dict[str, str]:
        return by_title((lesson.title, name) for name, lesson in self._lessons.items())

    def _read_again(self) -> None:
        chosen, self._lessons = self._name, teachers_lessons(self._tasks)
        self._menu.options = list(self._titles().items())
        self._name = chosen if chosen in self._lessons else next(iter(self._lessons), None)
        self._stage.say(tr("The task files were read again."))

    def _download(self) -> None:
        download_worksheet(self._stage, self._lessons[str(self._name)], self._paper, self._seed)

    def _view(self) -> Message:
        return Message(tr("Choose a lesson. The PDF has versions A and B and their answer keys."))


class LessonLinks(Explorer):
    """Makes links to each lesson, on Binder or on a school's hub, and a page of QR codes."""

    def __init__(self) -> None:
        super().__init__("kq-wide")
        self._links: list[links.Link] = []
        controls = self._controls
        self._repository = controls.text(tr("Repository address"), css="kq-submits")
        self._hub = controls.text(
            tr("Your school’s JupyterHub (leave empty for Binder)"), css="kq-submits"
        )

        def save() -> None:
            self._stage.board.download("kongqi-links.html", links.qr_page(self._links), "text/html")

        self._open(
            self._repository,
            self._hub,
            controls.row(
                controls.button(tr("Make links"), self._make, css="kq-primary"),
                controls.button(tr("Download QR codes"), save, lambda: self._links),
            ),
            controls.html(self._listed),
        )

    def _make(self) -> None:
        self._links = []  # Or the last address's links would stand under a refusal.
        with refusing():
            address, branch = self._repository.value.strip(), None
            if not address:
                address, branch = links.git_remote(course_folder())
            self._links = links.lesson_links(
                address, lesson_titles(), branch, self._hub.value.strip() or None
            )
        self._stage.say(teacher.links_made(len(self._links)), "good")

    def _listed(self) -> Html:
        anchors = (
            tag("a", f"{link.title} ({kind})", href=address, target="_blank", rel="noopener")
            for link in self._links
            for kind, address in ((tr("without code"), link.app), ("JupyterLab", link.lab))
            if address
        )
        return markup.joined(*(tag("p", anchor) for anchor in anchors))

    def _view(self) -> Message:
        return Message(tr("Give the address of the public repository that holds this course."))
