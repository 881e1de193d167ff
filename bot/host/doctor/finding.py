"""One line of the doctor's report."""

from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAILED = "FAILED"
    SKIPPED = "skipped"


class Finding(NamedTuple):
    verdict: Verdict
    text: str


def ok(text: str) -> Finding:
    return Finding(Verdict.OK, text)


def note(text: str) -> Finding:
    return Finding(Verdict.NOTE, text)


def failed(cause: str, remedy: str) -> Finding:
    return Finding(Verdict.FAILED, f"{cause}\n{remedy}")
