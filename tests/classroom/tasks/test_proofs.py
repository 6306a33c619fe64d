"""Lesson 12: every possible proof is compared with a second, plainer statement of validity."""

import cmath
import math
import random
import re
from dataclasses import replace
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations, product
from pathlib import Path

import pytest

from kongqi_core import widgets
from kongqi_core.classroom.handin.codes import read_code
from kongqi_core.classroom.handin.results import mark_class
from kongqi_core.classroom.tasks import checks
from kongqi_core.classroom.tasks.task_files import TaskError, find_task, load_lessons, prove
from kongqi_core.geometry import Band, congruence
from kongqi_core.geometry.proof import REASONS, RULES, Line, Proof
from tests.widgets.hand import Hand

# For each task, every pair of different parts that is known to be equal, with its reasons.
RIGHT = "given right"
CORNERS = ["ABC", "CDE", "EFA", "A′B′C′", "C′D′E′", "E′F′A′"]
PARALLELS = dict.fromkeys(["BAC DCA", "BCA DAC", "ABD CDB", "ADB CBD"], "alternate")
KNOWN = {
    "12-base": {"AC BC": "given", "AM BM": "given"},
    "12-kite": {"AB AD": "given", "CB CD": "given"},
    "12-sides": PARALLELS,
    "12-diagonals": PARALLELS
    | {"AB CD": "proved", "BC DA": "proved", "AMB CMD": "vertical", "AMD CMB": "vertical"},
    "12-height": {"AC BC": "given", "CAB CBA": "proved", "AHC BHC": "right"},
    "12-corner": {"AB A′B′": "given", "BC B′C′": "given", "ABC A′B′C′": RIGHT},
    "12-middle": dict.fromkeys(["AC A′C′", "CE C′E′", "EA E′A′"], "proved")
    | {" ".join(pair): RIGHT for pair in combinations(CORNERS, 2)},
}


def letters(text):
    return tuple(re.findall("[A-Z]′?", text))


class Oracle:
    """Knows the figure by floats, and a rule by the letters met on a walk round the triangle."""

    def __init__(self, task_id):
        self.check = checks.of(find_task(task_id))
        self.at = {n.replace("'", "′"): complex(*xy) for n, xy in self.check.points.items()}
        self.same = cache(self._same)
        self.known = {self.pair(*map(letters, k.split())): v for k, v in KNOWN[task_id].items()}
        self.goal = self.pair(*map(letters, self.check.goal.replace("'", "′").split("=")))
        self.triangles = [t for t in combinations(self.at, 3) if 1e-6 < self.size(t) < 179.999]

    def _same(self, part):
        if len(part) == 2:
            return frozenset(part)
        arms = (self.at[end] - self.at[part[1]] for end in part[::2])
        return part[1], frozenset(round(math.degrees(cmath.phase(arm)), 6) for arm in arms)

    def pair(self, *parts):
        return frozenset(map(self.same, parts))

    def size(self, part):
        places = [self.at[name] for name in part]
        if len(part) == 2:
            return abs(places[0] - places[1])
        return abs(math.degrees(cmath.phase((places[0] - places[1]) / (places[2] - places[1]))))

    def reasons(self, left, right):
        pair = self.pair(left, right)
        return ["common"] if len(pair) == 1 else self.known.get(pair, "").split()

    def walk(self, triangle):
        a, b, c = triangle
        return [(a, b), (a, b, c), (b, c), (b, c, a), (c, a), (c, a, b)]

    def valid_rules(self, first, second, lines):
        pairs = [self.pair(*each) for each in zip(self.walk(first), self.walk(second), strict=True)]
        claimed, rules = sorted(hash(self.pair(*line[:2])) for line in lines), set()
        for places in combinations(range(6), 3) if self.goal in pairs else ():
            if sorted(hash(pairs[i]) for i in places) == claimed:
                word = "".join("SA"[i % 2] if i in places else "-" for i in range(6)) * 2
                words = f"{word} {word[::-1]}"
                shapes = {"S-S-S": "SSS", "SAS": "SAS", "ASA": "ASA", "A-AS": "AAS"}
                rules |= {rule for shape, rule in shapes.items() if shape in words}
                if "S-SA" in words and any("right" in self.reasons(*ln[:2]) for ln in lines):
                    rules |= {"RHS", "SsA"}
        return rules


@pytest.mark.parametrize("task_id", KNOWN)
def test_a_line_passes_for_its_true_reasons_and_no_others(task_id):
    oracle = Oracle(task_id)
    problem = oracle.check.theorem
    parts = {oracle.same(p): p for t in oracle.triangles for p in oracle.walk(t)}.values()
    if len(parts) > 100:  # Of two hexagons, the parts that the task speaks of.
        parts = [p for p in parts if any(oracle.same(p) in pair for pair in oracle.known)]
    for left, right in product(parts, repeat=2):
        reasons = oracle.reasons(left, right)
        assert sorted(problem.reasons(left[::-1], right)) == reasons
        assert not reasons or oracle.size(left) == pytest.approx(oracle.size(right))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("task_id", "rules"),
    [
        ("12-base", {"SSS", "SAS"}),
        ("12-kite", {"SSS"}),
        ("12-sides", {"ASA"}),
        ("12-diagonals", {"ASA", "AAS"}),
        ("12-height", {"RHS", "SsA", "AAS"}),
        ("12-corner", {"SAS"}),
        ("12-middle", {"SSS"}),
    ],
)
def test_every_proof_from_true_lines_passes_exactly_if_it_is_valid(task_id, rules):
    oracle, chance, passed = Oracle(task_id), random.Random(task_id), set()
    problem, triangles = oracle.check.theorem, oracle.triangles
    if len(triangles) > 20:  # Of two hexagons, the triangles with a part of the goal.
        triangles = [t for t in triangles if oracle.goal & oracle.pair(*oracle.walk(t))]
    for one, other in product(triangles, repeat=2):
        first = tuple(chance.sample(one, 3))
        pairs = product(oracle.walk(first), oracle.walk(other))
        true = {oracle.pair(*p): Line(*p, why) for p in pairs for why in oracle.reasons(*p)}
        for second, chosen in product(
            permutations(other), combinations_with_replacement(true.values(), 3)
        ):
            lines = tuple(chance.sample(chosen, 3))
            valid = oracle.valid_rules(first, second, lines)
            for rule in RULES if valid else [chance.choice(RULES)]:
                assert (problem.flaw(Proof(first, second, lines, rule)) is None) == (rule in valid)
            passed |= valid
            if valid:
                sizes = [list(map(oracle.size, oracle.walk(each))) for each in (first, second)]
                assert sizes[0] == pytest.approx(sizes[1])
    assert passed == rules


def proof(text):
    triangles, *lines, rule = (part.split() for part in text.split(","))
    lines = tuple(Line(letters(left), letters(right), why) for left, right, why in lines)
    return Proof(*map(letters, triangles), lines, *rule)


@pytest.mark.parametrize(
    ("task_id", "text", "reason"),
    [
        ("12-base", "ABC BAC, AC BC given, BC AC given, ACB BCA common, SAS", ""),
        ("12-base", "AMC BMC, AC BC given, AM BM given, CAM CBM given, SAS", "circular"),
        ("12-base", "AMC BMC, AC BC given, AM BM given, AMC BMC congruent, SAS", "circular"),
        ("12-base", "AMC BMC, CM CM common, AM BM given, AMC BMC looks, SAS", "looks"),
        ("12-base", "AMC BMC, CM CM common, AM BM given, AMC BMC right, SAS", "not_known"),
        ("12-base", "AMC BMC, AC BM given, AM BM given, CM CM common, SSS", "not_equal"),
        ("12-base", "AMC BMC, AC BC given, AM BM given, CM CM given, SSS", "wrong_reason"),
        ("12-base", "AMC BMC, AC BC given, AM BM given, CA CB given, SSS", "repeated"),
        ("12-base", "AMC BMC, AC BC given, AM BM given, CM CM common, SAS", "wrong_rule"),
        ("12-base", "AMB BMC, AC BC given, AM BM given, CM CM common, SSS", "no_triangle"),
        ("12-kite", "ABC ADC, AB AD given, BC DC given, BD BD common, SSS", "not_partners"),
        ("12-sides", "ABC ADC, AC AC common, BAC DCA alternate, BCA DAC alternate, ASA",
         "letter_order"),
        ("12-sides", "ABD CDB, BD BD common, ABD CDB alternate, ADB CBD alternate, ASA", ""),
        ("12-diagonals", "ABM CDM, AMB CMD vertical, BAM DCM alternate, ABM CDM alternate, ASA",
         "aaa"),
        ("12-diagonals", "ABC CDA, AB CD proved, AC CA common, BCA DAC alternate, SAS", "ssa"),
        ("12-diagonals", "ABC CDA, AB CD proved, AC CA common, BCA DAC alternate, SsA", "ssa"),
        ("12-diagonals", "ABC CDA, AB CD proved, AC CA common, BC DA proved, SSS", "goal_missed"),
        ("12-height", "AHC BHC, AC BC given, CH CH common, CAH CBH proved, SSA", "ssa"),
    ],
)  # fmt: skip
def test_a_flaw_is_named_and_drawn(task_id, text, reason):
    check = checks.of(find_task(task_id))
    answer = check.encoded(proof(text))
    assert check.decoded(answer) == proof(text)
    assert check.mark(answer).reason == reason
    assert not reason or reason in check.reasons
    assert check.picture(answer, checked=True).graphics != check.picture(answer).graphics


def test_the_longer_side_rule_needs_the_lengths():
    def flaw(*given):
        points = {"A": [0, 0], "B": [3, 0], "C": [-4, 24], "D": [-4, -24]}
        needs = {"points": points, "lines": "ACBDA AB", "given": given, "goal": "AC = AD"}
        check = checks.of(replace(find_task("12-kite"), needs=needs))
        return check.theorem.flaw(proof("ABC ABD, AB AB common, BC BD given, CAB DAB given, SsA"))

    assert flaw("BC = BD", "CAB = DAB").kind == "ssa"
    assert flaw("BC = BD = 25", "AB = 3", "CAB = DAB") is None


def test_a_proof_is_tapped_together_mended_and_found_again():
    hand = Hand(widgets.TaskCard("12-sides")).tap(*(f"corner-{each}" for each in "ABCADC"))
    assert "gaps" in hand.press("Check").verdict
    hand.press(
        "CA", "CA", "Shared", "∠CAB", "∠DCA", "Alternate", "∠BCA", "∠CAD", "Alternate", "ASA"
    )
    assert "wrong order" in hand.press("Check").verdict
    hand.press("2.", "Undo", "△ABC").tap(*(f"corner-{each}" for each in "BCADAC"))
    assert hand.press("Check").tone == "good"
    assert Hand(widgets.TaskCard("12-sides")).tone == "good"


def test_only_the_true_partners_pair_up():
    check = checks.of(find_task("12-pair"))
    reasons = {"".join(o): check.judge(check.numbers(o)).reason for o in permutations("PQR")}
    assert [order for order, reason in reasons.items() if not reason] == ["RPQ"]
    assert reasons["PQR"] == "alphabet"


def test_what_lesson_12_says():
    a, b, c = find_task("12-vote").figure.pegs
    assert (math.dist(a, b), round(math.dist(a, c), 2)) == (7, 7.07)
    partner = dict(zip("KLM", "TRS", strict=True))
    assert partner["K"] + partner["M"] == find_task("12-read").solution
    for task_id, also in [
        ("12-kite", "ABC = ADC"),
        ("12-sides", "BC = DA"),
        ("12-diagonals", "BM = DM"),
    ]:
        task = find_task(task_id)
        check = checks.of(replace(task, needs=task.needs | {"goal": also}))
        assert check.judge(checks.solution(task)).right
    check = checks.of(find_task("12-sides"))
    circle = proof("ABC CDA, AC CA common, BAC DCA alternate, AB CD given, SAS")
    assert check.judge(check.encoded(circle)).reason == "circular"
    points = find_task("12-corner").needs["points"]
    assert points == find_task("12-middle").needs["points"]
    figure, foil = Band([*points.values()][:6]), Band([*points.values()][6:])
    assert figure.is_figure
    assert not figure.reflex_corners
    assert congruence(foil, figure).apply(foil).pegs == figure.pegs


@pytest.mark.parametrize(
    ("needs", "message"),
    [
        ({"given": ["AB = BC"]}, "not true"),
        ({"given": ["AB = AD"]}, "No pair of congruent triangles"),
        ({"given": ["AB = XY"]}, "does not name points"),
        ({"given": ["AB = ABC"]}, "is not like"),
        ({"goal": "AC = 8"}, "'goal' must be like"),
        ({"points": {"A": 1}}, "two numbers"),
        ({"lines": "AAB"}, "follows itself"),
    ],
)
def test_a_mistake_in_a_task_is_named(needs, message):
    task = find_task("12-kite")
    with pytest.raises(TaskError, match=message):
        prove(replace(task, needs=task.needs | needs))


@pytest.mark.parametrize("task_id", ["11-ssa", "11-construct", "12-pair", "12-diagonals"])
def test_any_numbers_are_judged_and_drawn_or_refused(task_id):
    check, chance = checks.of(find_task(task_id)), random.Random(task_id)
    right, judged = check.solve(), 0
    for _ in range(40):
        numbers = list(right)[: chance.choice([99, 99, 99, 1])]
        numbers[chance.randrange(len(numbers))] = chance.choice(
            [*range(len(REASONS)), 200, 2**32 - 1]
        )
        try:
            verdict = check.mark(tuple(numbers))
        except ValueError:
            continue
        judged += 1
        assert verdict.sentence
        assert check.write(tuple(numbers))
        assert check.picture(tuple(numbers), checked=True)
    assert 0 < judged < 40


def test_the_sample_codes_are_marked_as_when_they_were_written():
    codes = (Path(__file__).parents[2] / "samples" / "hand-in-codes-triangles-1.txt").read_text()
    marks, _ = mark_class(map(read_code, codes.split()), load_lessons())
    found = {
        result.entry.task: result.words or (result.first.reason, result.last.reason)
        for each in marks
        for result in each.learners[0].results
        if result.entry
    }
    assert found == {
        "11-sss": ("mirror_image", ""),
        "11-ssa": ("missed_second", ""),
        "11-aaa": ("same_triangle", ""),
        "11-construct": ("swapped", ""),
        "11-explain": ("It swings.", "Die Seite trifft zweimal: ∠A ≠ 90°."),
        "12-pair": ("alphabet", ""),
        "12-diagonals": ("aaa", ""),
    }
