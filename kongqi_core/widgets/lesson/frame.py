"""The first widget of a lesson: whose work is open, and where in the course this is."""

import time
from collections import Counter
from functools import partial
from pathlib import Path

from ipywidgets import Widget

from kongqi_core._catalogue import tr
from kongqi_core._checks import one_of
from kongqi_core.classroom.course import START
from kongqi_core.classroom.handin.desk import WORK_FILE, Learner, read_work_file
from kongqi_core.classroom.handin.kept_work import KeptWork
from kongqi_core.classroom.handin.work import latest, tidy_nickname
from kongqi_core.classroom.tasks.task_files import load_lessons
from kongqi_core.text import lessons
from kongqi_core.widgets.lesson import signposts
from kongqi_core.widgets.lesson.signposts import Signposts
from kongqi_core.widgets.toolkit import markup
from kongqi_core.widgets.toolkit.board import Message
from kongqi_core.widgets.toolkit.controls import Offers, shared
from kongqi_core.widgets.toolkit.explorer import Explorer
from kongqi_core.widgets.toolkit.keeping import Keeper, the_desk
from kongqi_core.widgets.toolkit.own_tasks import own_tasks
from kongqi_core.widgets.toolkit.stage import RefusedError, refusing

_OFFERED = 6  # The other learners are in a fold.


class LessonStart(Explorer):
    """Asks who is working, shows whose work is open, and saves and loads it."""

    def __init__(self, lesson: str) -> None:
        self._desk = desk = the_desk()
        desk.kept(lesson)  # Refuses a name that no lesson can have.
        known = load_lessons(own_tasks(None))
        # A page need not have tasks. A name that is wrong only in its capitals is a slip, though.
        if meant := [name for name in known if name.casefold() == lesson.casefold()]:
            one_of(lesson, "The lesson", meant)
        self._lesson = known.get(lesson)
        super().__init__("kq-wide kq-slim kq-who")
        self._stage.upload = self._upload
        self._name, self._pages = lesson, signposts.pages_here()
        controls = self._controls
        self._open(
            controls.html(self._trail),
            controls.later(self._asking_controls, lambda: desk.is_asking),
            controls.column(
                controls.html(self._nickname, css="kq-nickname"),
                controls.button(tr("Not you?"), partial(desk.open, None), css="kq-not-you"),
                when=lambda: not (desk.is_asking or desk.store.is_class),
                css="kq-row kq-learner",
            ),
            controls.fold(tr("Save, load or use a code"), self._more_controls),
            shared(Signposts),
        )
        self._stage.keep(Keeper(lesson, watched=self._watched))

    def _watched(self) -> object:
        desk = self._desk
        return desk.is_asking, desk.others, desk.kept(self._name).work, desk.store.held

    def _trail(self) -> markup.Html:
        """The way back to the map, the lesson's place on its track, and a dot for each task."""
        parts = [] if self._name == Path(START).stem else [signposts.way_home()]
        if self._lesson:
            for track in (each.track for each in self._pages if each.name == self._name):
                names = [each.name for each in self._pages if each.track == track]
                place = lessons.place(tr(track.title), names.index(self._name) + 1, len(names))
                parts.append(markup.tag("span", place))
            parts.append(signposts.task_buttons(signposts.standings(self._lesson)))
        parts += signposts.other_languages(self._name)
        return markup.tag("div", *parts, css="kq-trail") if any(parts) else markup.NOTHING

    def _view(self) -> Message:
        desk = self._desk
        if desk.is_asking:
            return Message(
                tr("Who is working? Continue your own work, or start fresh with a nickname.")
                if desk.others
                else tr("Choose a nickname for the whole course. It need not be your real name."),
                "asking",
            )
        return Message(lessons.whose(desk.learner.nickname, desk.store.is_class))

    def _nickname(self) -> markup.Html:
        return markup.paragraphs(self._desk.learner.nickname or tr("No nickname"))

    def _asking_controls(self) -> list[Widget]:
        def start() -> None:
            nickname = tidy_nickname(box.value)
            taken = [other.nickname.casefold() for other in desk.others if other.nickname]
            if nickname.casefold() in taken and not desk.lessons:
                raise RefusedError(lessons.nickname_taken(nickname))
            desk.name(nickname)
            box.value = ""

        controls, desk = self._controls, self._desk
        box = controls.text(tr("Nickname"), css="kq-submits")
        return [
            controls.buttons(lambda: self._offers()[:_OFFERED], css="kq-row kq-urgent"),
            controls.fold(
                tr("More learners"),
                lambda: [controls.buttons(lambda: self._offers()[_OFFERED:])],
                lambda: desk.others[_OFFERED:],
            ),
            controls.column(
                box,
                controls.button(
                    lambda: tr("Start fresh") if desk.others and not desk.lessons else tr("Start"),
                    start,
                    css="kq-primary",
                ),
                controls.button(tr("Skip"), partial(desk.name, "")),
                css="kq-row kq-form",
            ),
        ]

    def _offers(self) -> Offers:
        desk, offers, seen = self._desk, Offers(), Counter[str]()
        for learner in desk.others if desk.is_asking else ():
            entries = [each for kept in desk.shelf[learner].values() for each in kept.work.entries]
            answers, when = sum(entry.tries > 0 for entry in entries), desk.last_active(learner)
            ago = time.time() - when if when else None
            caption = lessons.continue_offer(learner.nickname, answers, ago)
            seen[caption] += 1
            if seen[caption] > 1:
                caption = f"{caption} ({seen[caption]})"
            offers.append((caption, partial(desk.open, learner)))
        return offers

    def _upload(self, name: str, data: bytes | str) -> None:
        from kongqi_core.classroom.handin.finding import find_codes  # Loads the file readers.

        with refusing():
            copies = read_work_file(data)
            if copies is None:
                found = find_codes(data, name)
                if found.damaged and not found.works:
                    raise RefusedError(found.damaged[0].reason)
                copies = [KeptWork(work) for work in latest(found.works)]
        learners = {Learner.of(kept) for kept in copies}
        if len(learners) != 1:
            raise RefusedError(
                lessons.several_learners(len(learners))
                if learners
                else tr("That holds neither saved work nor a code.")
            )
        desk = self._desk
        with refusing():
            desk.load(copies)
        names = dict.fromkeys(kept.work.lesson for kept in copies)
        self._stage.say(lessons.opened(desk.learner.nickname, names, desk.store.is_class), "good")

    def _more_controls(self) -> list[Widget]:
        def use_code() -> None:
            self._upload(tr("The code"), box.value)
            box.value = ""

        def forget() -> None:
            desk.forget(desk.others)
            self._stage.say(tr("All other work is deleted from this browser."))

        def unreadable() -> markup.Html:
            return markup.paragraphs(lessons.unreadable(desk.unreadable) if desk.unreadable else "")

        controls, desk = self._controls, self._desk
        box = controls.text(tr("Paste a code"), rows=3)
        return [
            controls.row(
                controls.button(
                    tr("Save my work"),
                    lambda: self._stage.board.download(WORK_FILE, desk.to_file()),
                ),
                controls.button(tr("Load my work"), None, css="kq-upload"),
            ),
            box,
            controls.row(controls.button(tr("Resume from the code"), use_code)),
            controls.html(unreadable),
            controls.fold(
                tr("Delete other learners’ work"),
                lambda: [
                    controls.row(controls.button(tr("Delete it all from this browser"), forget))
                ],
                lambda: desk.others,
            ),
        ]
