"""Hand-in codes: a learner's work as one word that survives e-mail, chat and spreadsheets.

A code is `KQ01X`, the data, a checksum of 7 characters, and `X0END`. The 1 is the version. Data
and checksum use A-Z and 2-7 for five bits each (RFC 4648), so no 0 occurs between the markers.
The checksum is the CRC-32 of the capitals before it, which catches any one changed character.
A code has only letters and digits, so a reader ignores case and skips every other character.

The data are these bits, filled up with zeros to a whole character:

    work    lesson: name, id: 40 bits, counter: number, nickname: list of Unicode code points,
            how many entries: number, then each entry
    entry   task: name, revision: number, tries: number, hints: number, first: list,
            then 0 if the last answer is the same, or 1 and last: list
    name    a list of places in the alphabet A-Z a-z 0-9 - _
    list    its length: number, the bits in each item: number, then the items
    number  n + 1 in binary, after one zero for each digit but the first (Elias's gamma code)

Version 2, `KQ02X`, is written only for work that version 1 cannot hold. It differs in this:

    work    ends with packed: each entry's generated task, or nothing, with line breaks between
    entry   has answers for its lists, and ends with 1 if the solution was shown, or else 0
    answer  0 and a list, or 1 and packed: the text whose code points are the numbers
    packed  the list of bytes of a text in UTF-8, deflated (RFC 1951)

The checksum guards against accidents. It is no signature, and a code is not secret.
"""

import re
import string
import sys
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kongqi_core._catalogue import tr, tr_later
from kongqi_core.classroom.handin.work import (
    ID_BITS,
    MAX_ANSWER_LENGTH,
    MAX_GENERATED,
    MAX_GENERATED_LENGTH,
    MAX_NAME_LENGTH,
    MAX_NICKNAME_LENGTH,
    MAX_NUMBER,
    MAX_TASKS,
    Answer,
    Entry,
    Work,
)

VERSION = 2
MAX_CODE_LENGTH = {1: 50_000, 2: 4_000_000}  # By version, above that of the largest Work.

_START, _END = "KQ0", "X0END"
_MAX_ANSWER_LENGTH_1 = 64
_NO_HEADER = -zlib.MAX_WBITS
_ALPHABET = string.ascii_uppercase + "234567"
_BITS_OF = {ord(letter): f"{value:05b}" for value, letter in enumerate(_ALPHABET)}
_NAME_ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"
_CHECKSUM_LENGTH = 7
# A line may break anywhere, even inside a marker.
_MARKER = re.compile(r"\n*+".join(["K", "Q", "0", "([0-9])", "X"]) + "|" + r"\n*+".join(_END))
# Line breaks as web pages, raw e-mail, JSON and RTF spell them, then anything no code contains.
_SKIPPED = re.compile(
    r"</?(?:W?BR|P|DIV|SPAN|FONT|BLOCKQUOTE)\b[^<>\n]{0,500}>|&(?:GT|NBSP|SHY|#[0-9]{2,4});"
    r"|=20(?=\n)|\\(?:PAR\b|LINE\b|[NR])|[^A-Z0-9\n<&=\\]+|[<&=\\]"
)
_TOO_LARGE = tr_later("This code holds more than any lesson could.")
_NONSENSE = tr_later("This code was not made by Kongqi: its contents make no sense.")


class CodeError(ValueError):
    """A hand-in code cannot be read. The message says why."""


def write_code(work: Work) -> str:
    """The code that hands in this work, or restores it on another device."""
    version = 1 if all(map(_fits_version_1, work.entries)) else 2
    answer = _list if version == 1 else _answer
    bits = _name(work.lesson) + f"{work.id:0{ID_BITS}b}" + _number(work.counter)
    bits += _list([ord(character) for character in work.nickname]) + _number(len(work.entries))
    for entry in work.entries:
        bits += _name(entry.task) + _number(entry.revision)
        bits += _number(entry.tries) + _number(entry.hints) + answer(entry.first)
        bits += "0" if entry.last == entry.first else "1" + answer(entry.last)
        if version == 2:
            bits += "1" if entry.solution_shown else "0"
    if version == 2:
        bits += _packed("\n".join(entry.generated for entry in work.entries))
    data = _letters(bits)
    return f"{_START}{version}X{data}{_checksum(data, version)}{_END}"


def read_code(text: str) -> Work:
    """The work in the one code in `text`. What users paste goes through `finding.find_codes`."""
    works = set()
    for _, result in scan(text):
        if isinstance(result, CodeError):
            raise result
        works.add(result)
    if len(works) != 1:
        raise CodeError(f"This text holds {len(works)} different codes, not one.")
    return works.pop()


def scan(text: str) -> Iterator[tuple[int, Work | CodeError]]:
    """Each code in a text: the line where it begins, and its work or what is wrong with it."""
    text = re.sub(r"\r\r?\n|\r", "\n", text)
    # A Turkish computer capitalises i as İ.
    text = _SKIPPED.sub("", text.replace("İ", "I").upper())
    markers = _MARKER.finditer(text)
    line, counted, marker = 1, 0, next(markers, None)
    while marker:
        line, counted = line + text.count("\n", counted, marker.start()), marker.start()
        following, version, inside = next(markers, None), marker[1], None
        if version and following and not following[1]:
            inside = text[marker.end() : following.start()].replace("\n", "")
            following = next(markers, None)
        try:
            yield line, _checked(version, inside)
        except CodeError as error:
            yield line, error
        marker = following


def _checked(version: str | None, inside: str | None) -> Work:
    """The work between two markers. None stands for a marker that is missing."""
    if version is None:
        raise CodeError(
            tr("The beginning of this code is missing: it should begin with {start}.", start=_START)
        )
    if int(version) > VERSION:
        raise CodeError(
            tr(
                "A newer Kongqi made this code (format {version}). Update to read it.",
                version=version,
            )
        )
    if inside is None:
        raise CodeError(tr("This code is cut off: it should end with {end}.", end=_END))
    if len(inside) > MAX_CODE_LENGTH[max(int(version), 1)]:
        raise CodeError(tr(_TOO_LARGE))
    data, checksum = inside[:-_CHECKSUM_LENGTH], inside[-_CHECKSUM_LENGTH:]
    if version == "0" or checksum != _checksum(data, int(version)) or set(data) - set(_ALPHABET):
        raise CodeError(
            tr("This code is damaged: a character is changed or missing. Copy it again.")
        )
    try:
        return _Reader(data.translate(_BITS_OF), int(version)).work()
    except CodeError:
        raise
    except (ValueError, OverflowError, zlib.error) as error:
        raise CodeError(tr(_NONSENSE)) from error


def _fits_version_1(entry: Entry) -> bool:
    longest = max(len(entry.first), len(entry.last))
    return longest <= _MAX_ANSWER_LENGTH_1 and not entry.solution_shown and not entry.generated


def _checksum(data: str, version: int) -> str:
    checked = f"{_START}{version}X{data}"
    return _letters(f"{zlib.crc32(checked.encode()):032b}")


def _letters(bits: str) -> str:
    fives = (bits[i : i + 5].ljust(5, "0") for i in range(0, len(bits), 5))
    return "".join(_ALPHABET[int(five, 2)] for five in fives)


def _number(value: int) -> str:
    digits = f"{value + 1:b}"
    return "0" * (len(digits) - 1) + digits


def _list(items: Sequence[int]) -> str:
    width = max([1, *items]).bit_length()
    return _number(len(items)) + _number(width) + "".join(f"{item:0{width}b}" for item in items)


def _answer(numbers: Answer) -> str:
    ways = ["0" + _list(numbers)]
    if len(numbers) > _MAX_ANSWER_LENGTH_1 and max(numbers) <= sys.maxunicode:
        ways.append("1" + _packed("".join(map(chr, numbers))))
    return min(ways, key=len)


def _packed(text: str) -> str:
    return _list(zlib.compress(text.encode(errors="surrogatepass"), 9, _NO_HEADER))


def _name(name: str) -> str:
    return _list([_NAME_ALPHABET.index(character) for character in name])


class _Reader:
    """Reads what `write_code` wrote. Each size is checked before anything is built from it."""

    def __init__(self, bits: str, version: int) -> None:
        self.bits, self.version, self.position = bits, version, 0

    def work(self) -> Work:
        lesson, learner, counter = self.name(), self.take(ID_BITS), self.number()
        nickname = "".join(map(chr, self.items(MAX_NICKNAME_LENGTH)))
        entries = [self.entry() for _ in range(self.number(MAX_TASKS + MAX_GENERATED))]
        if self.version == 2:
            lines = self.packed(len(entries) * (MAX_GENERATED_LENGTH + 1)).split("\n")
            pairs = zip(entries, lines, strict=True)
            entries = [replace(entry, generated=line) for entry, line in pairs]
        if self.bits[self.position :] not in "0000":
            raise CodeError(tr(_NONSENSE))
        return Work(lesson, learner, counter, nickname, tuple(entries))

    def entry(self) -> Entry:
        task, revision, tries, hints = self.name(), self.number(), self.number(), self.number()
        first = self.answer()
        last = self.answer() if self.take(1) else first
        solution_shown = self.version == 2 and self.take(1) == 1
        return Entry(task, revision, first, last, tries, hints, solution_shown)

    def answer(self) -> Answer:
        if self.version == 1:
            return self.items(_MAX_ANSWER_LENGTH_1)
        if self.take(1):
            return tuple(map(ord, self.packed(4 * MAX_ANSWER_LENGTH)))
        return self.items(MAX_ANSWER_LENGTH)

    def packed(self, most_bytes: int) -> str:
        inflater = zlib.decompressobj(_NO_HEADER)
        data = inflater.decompress(bytes(self.items(most_bytes + 100, widest=8)), most_bytes + 1)
        if not inflater.eof:
            raise CodeError(tr(_TOO_LARGE if len(data) > most_bytes else _NONSENSE))
        return data.decode(errors="surrogatepass")

    def name(self) -> str:
        return "".join(_NAME_ALPHABET[place] for place in self.items(MAX_NAME_LENGTH, widest=6))

    def items(self, longest: int, widest: int = MAX_NUMBER.bit_length()) -> tuple[int, ...]:
        length, width = self.number(longest), self.number(widest)
        return tuple(self.take(width) for _ in range(length))

    def number(self, highest: int = MAX_NUMBER) -> int:
        zeros = self.bits.index("1", self.position) - self.position
        value = self.take(2 * zeros + 1) - 1
        if value > highest:
            raise CodeError(tr(_TOO_LARGE))
        return value

    def take(self, count: int) -> int:
        start, self.position = self.position, self.position + count
        if self.position > len(self.bits):
            raise CodeError(tr(_NONSENSE))
        return int(self.bits[start : self.position], 2)
