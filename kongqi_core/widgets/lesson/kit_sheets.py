"""The sheets on which a triangle is built from rods and angles."""

from ipywidgets import Widget

from kongqi_core._catalogue import tr
from kongqi_core.classroom.handin.work import Answer
from kongqi_core.classroom.tasks.checks.triangles import THERE_IS_NONE, Construct, OtherTriangle
from kongqi_core.classroom.tasks.task import Task
from kongqi_core.drawing.plane import PlaneSketch
from kongqi_core.text.paper import unbroken
from kongqi_core.widgets.geometry.bench import Bench
from kongqi_core.widgets.lesson.answer_sheets import Sheet
from kongqi_core.widgets.toolkit import markup
from kongqi_core.widgets.toolkit.board import Scene
from kongqi_core.widgets.toolkit.stage import Stage


class KitSheet(Sheet):
    _check: OtherTriangle

    def __init__(self, task: Task, stage: Stage) -> None:
        super().__init__(task, stage)
        self._bench = Bench(self._check.kit, self._moved)

    def inputs(self) -> list[Widget]:
        controls = self._controls
        none = controls.switch(
            tr("There is none"),
            lambda: self._given == THERE_IS_NONE,
            lambda ticked: self.put(THERE_IS_NONE if ticked else None),
        )
        given = controls.html(lambda: markup.heading(unbroken(self._check.description())))
        return [given, self._bench.knob_sliders(controls), none]

    def scene(self) -> Scene:
        return _on_the_bench(self._bench, super().scene())

    def put(self, answer: Answer | None) -> None:
        self._bench.put(self._check.kit, self._check.settings(answer))
        self._given = answer

    def _moved(self) -> None:
        self._given = self._check.encoded(self._bench.settings)


class ConstructionSheet(Sheet):
    _check: Construct

    def __init__(self, task: Task, stage: Stage) -> None:
        super().__init__(task, stage)
        self._bench = Bench(self._check.built(None)[0], self._moved)

    def inputs(self) -> list[Widget]:
        controls = self._controls
        return [
            controls.html(lambda: markup.heading(unbroken(self._check.description()))),
            *self._bench.size_sliders(controls, self._check.kit.given),
            self._bench.knob_sliders(controls),
        ]

    def scene(self) -> Scene:
        return _on_the_bench(self._bench, super().scene())

    def put(self, answer: Answer | None) -> None:
        self._bench.put(*self._check.built(answer))
        self._given = answer

    def _moved(self) -> None:
        self._given = self._check.encoded(self._bench.kit, self._bench.settings)


def _on_the_bench(bench: Bench, plain: Scene) -> Scene:
    assert isinstance(plain.sketch, PlaneSketch)
    return bench.scene(plain.sketch, plain.verdict)
