"""The sheet for each form of answer. A check names its `form`."""

from kongqi_core.classroom.tasks import checks
from kongqi_core.classroom.tasks.task import Task
from kongqi_core.widgets.lesson import answer_sheets
from kongqi_core.widgets.lesson.answer_sheets import Sheet
from kongqi_core.widgets.lesson.kit_sheets import ConstructionSheet, KitSheet
from kongqi_core.widgets.lesson.motion_sheets import ImageSheet, MotionsSheet, PairSheet
from kongqi_core.widgets.lesson.proof_sheets import CornersSheet, ProofSheet
from kongqi_core.widgets.toolkit.controls import Handler
from kongqi_core.widgets.toolkit.stage import Stage

SHEETS: dict[str, type[Sheet]] = {
    "choice": answer_sheets.ChoiceSheet,
    "number": answer_sheets.NumberSheet,
    "text": answer_sheets.TextSheet,
    "kit": KitSheet,
    "construction": ConstructionSheet,
    "corners": CornersSheet,
    "proof": ProofSheet,
    "pair": PairSheet,
    "image": ImageSheet,
    "motions": MotionsSheet,
    "field": answer_sheets.FieldSheet,
    "move": answer_sheets.MoveSheet,
    "position": answer_sheets.PositionSheet,
    "band": answer_sheets.BandSheet,
    "actions": answer_sheets.PuzzleSheet,
}


def sheet_for(task: Task, stage: Stage, submit: Handler) -> Sheet:
    check = checks.of(task)
    sheet = SHEETS[check.sheet or check.form](task, stage)
    sheet.submit = submit
    return sheet
