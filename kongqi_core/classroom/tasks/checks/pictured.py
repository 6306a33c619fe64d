"""The evidence and the working for a question beside a picture."""

from kongqi_core import geometry
from kongqi_core._catalogue import tr
from kongqi_core.classroom.handin.work import Answer
from kongqi_core.classroom.tasks.checks.check import Check, Step
from kongqi_core.drawing import clues, evidence, palette
from kongqi_core.drawing.pegboard import PegboardSketch
from kongqi_core.drawing.sketch import Sketch
from kongqi_core.drawing.spiral import SpiralSketch
from kongqi_core.geometry import Band
from kongqi_core.text import figures, solutions


class Question(Check):
    """A wrong answer is shown where to look. A right one is shown the measures."""

    def topic(self) -> str:
        """What is asked of the figure: "area", "angles", or "" if that is not known."""
        return ""

    def draw(self, answer: Answer | None, style: str, checked: bool) -> Sketch | None:
        if style != "wood" or answer is None or not checked:
            return super().draw(answer, style, checked)
        right = self.judge(answer).right
        return self._with_clues(clues.colour_for(right), revealed=right)

    def working_picture(self) -> Sketch | None:
        return self._with_clues(palette.BAND, revealed=True)

    def own_steps(self) -> list[Step]:
        *opening, last = super().own_steps()
        return [*(self._working() or opening), last]

    def _working(self) -> list[Step]:
        figure, foil = self.task.figure, self.task.foil
        if figure and figure.faults:
            return [Step(figures.verdict(figure), self.working_picture())]
        if not (figure and figure.is_figure):
            return []
        if foil and foil.is_figure:
            return self._comparing(foil, figure)
        if self.topic() == "area" and figure.lattice == "square":
            return [Step(solutions.pick(figure), self.working_picture())]
        if self.topic() == "angles":
            return [Step(solutions.angle_sum(len(figure.pegs)), self.working_picture())]
        return []

    def _comparing(self, foil: Band, figure: Band) -> list[Step]:
        measured = self.givens("wood")
        for band in (figure, foil):
            evidence.draw_lengths(measured, band, roots=False)
        sides = Step(tr("Compare the sides, one by one."), measured.finished())
        if reason := geometry.difference(figure, foil):
            names = figures.FIGURE_AND_FOIL
            sentence = figures.difference(reason, figure, foil, roots=False, names=names)
            return [sides, Step(sentence, self.working_picture())]
        motion = geometry.congruence(foil, figure)
        assert motion is not None
        steps = [sides]
        for progress, sentence in (
            (0.35, tr("They match. Now try the foil on the figure.")),
            (1, solutions.lands(motion)),
        ):
            sketch = PegboardSketch(self.task.board).band(figure, letters=False)
            evidence.draw_moving_foil(sketch, foil, motion, progress)
            steps.append(Step(sentence, sketch.finished()))
        return steps

    def _with_clues(self, colour: str, revealed: bool) -> Sketch | None:
        task = self.task
        if task.position:
            spiral = SpiralSketch(task.position.rules).stones(task.position)
            clues.moves(spiral, task.position, colour)
            return spiral
        bands = [band for band in (task.figure, task.foil) if band]
        if not bands:
            return None
        sketch = self.givens("wood", revealed)
        sketch.band(task.start, faults=False)
        if task.foil and task.figure and all(band.is_figure for band in bands):
            motion = geometry.congruence(task.foil, task.figure)
            if motion and motion.kind == "translation":
                for band in (task.foil, motion.apply(task.foil)):
                    sketch.ring(sketch.place(band.pegs[0]), colour)
            elif not (revealed and motion):  # Then the motion is drawn.
                for band in bands:
                    evidence.draw_lengths(sketch, band, roots=False)
        else:
            for band in bands:
                self._draw_topic(sketch, band, colour, revealed)
        return sketch.finished()

    def _draw_topic(self, sketch: PegboardSketch, band: Band, colour: str, revealed: bool) -> None:
        corners = range(len(band.pegs))
        if self.topic() == "area":
            clues.holes(sketch, band, colour)
        elif self.topic() == "angles":
            clues.wedges(sketch, band, corners, colour)
        elif not revealed:
            clues.walk(sketch, band, colour)
        elif band.is_figure:
            clues.wedges(sketch, band, corners, colour)
            if "sides" not in self.task.show:
                evidence.draw_lengths(sketch, band, roots=False)
