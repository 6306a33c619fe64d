"""Which rule?

Level 1 has SSS, SAS and ASA, marked by ticks. Level 2 adds AAS and AAA, and turns one triangle.
Level 3 gives sizes, flips one triangle, and often has two sides with an angle not between them.
"""

import math
import random

from kongqi_core._catalogue import tr, tr_later
from kongqi_core.classroom.tasks.checks.criteria import RuleName, rule_for
from kongqi_core.classroom.tasks.generators.problem import Givens, Skill
from kongqi_core.classroom.tasks.task import Keys
from kongqi_core.geometry.triangle import ANGLES, SIDES

_CASES = {
    1: ["SSS", "SAS", "ASA"],
    2: ["SSS", "SAS", "ASA", "AAS", "AAA"],
    3: ["SAS", "ASA", "AAS", "SsA", "SsA", "sSA", "sSA"],
}
_OPTIONS: dict[RuleName, tuple[str, str]] = {
    "SSS": (tr_later("SSS"), tr_later("SSS needs three sides.")),
    "SAS": (tr_later("SAS"), tr_later("SAS needs two sides and the angle between them.")),
    "ASA": (tr_later("ASA"), tr_later("ASA needs two angles and the side between them.")),
    "AAS": (tr_later("AAS"), tr_later("AAS needs two angles and a side that is not between them.")),
    "SsA": (
        tr_later("SSA, with the angle facing the longer side"),
        tr_later("That rule needs two sides, and the angle that faces the longer of them."),
    ),
    None: (
        tr_later("None: these parts are not enough"),
        tr_later("These parts do fix a triangle."),
    ),
}


def generate(level: int, chance: random.Random) -> Givens:
    case = chance.choice(_CASES[level])
    order = chance.sample(range(3), 3)
    a, b, c = (SIDES[i] for i in order)
    alpha, beta, gamma = (ANGLES[i] for i in order)
    short, long = chance.choice([(4, 5), (5, 6), (5, 7), (6, 7), (6, 8), (7, 9)])
    one, other = chance.choice([(40, 65), (45, 75), (50, 70), (75, 40), (70, 45), (80, 45)])
    steepest = math.degrees(math.asin(short / long))  # Beyond it, the short side does not reach.
    parts = {
        "SSS": {a: short, b: long, c: long + 1},
        "SAS": {a: short, b: long, gamma: chance.choice([50, 60, 70, 100])},
        "ASA": {alpha: one, beta: other, c: long},
        "AAS": {alpha: one, beta: other, a: long},
        "AAA": {alpha: one, beta: other, gamma: 180 - one - other},
        "SsA": {a: long, b: short, alpha: chance.choice([50, 60, 70, 90])},
        "sSA": {a: short, b: long, alpha: round(steepest) - chance.randint(4, 9)},
    }[case]
    turn = 0 if level == 1 else chance.randrange(60, 301, 30)
    return Givens(parts=tuple(sorted(parts.items())), turn=turn)


def word(givens: Givens, level: int) -> Keys:
    parts = dict(givens.parts)
    rule = rule_for(parts)
    return {
        "check": "criterion",
        "prompt": tr(
            "The marked parts are equal in both triangles. "
            "Which rule proves from just these parts that they are congruent?"
        ),
        "needs": {"parts": parts, "sizes": level == 3, "turn": givens.turn, "flipped": level == 3},
        "options": [tr(option) for option, _ in _OPTIONS.values()],
        "solution": tr(_OPTIONS[rule][0]),
        "feedback": {tr(one): tr(reply) for each, (one, reply) in _OPTIONS.items() if each != rule},
        "hints": [
            tr("How many sides are marked, and how many angles? Do not go by looks."),
            tr("Go round one triangle. Which marked part lies between the other two?"),
        ],
    }


CRITERION = Skill("criterion", tr_later("Which rule?"), generate, word, ("11", "12"), asks_why=True)
