"""An English sentence that keeps its template and values, so that the program which shows it can translate it."""

from typing import Self


class Sentence(str):
    template: str
    values: dict[str, object]  # any of these may be a Sentence too

    def __new__(cls, template: str, /, **values: object) -> Self:
        sentence = super().__new__(cls, template.format_map(values) if values else template)
        sentence.template, sentence.values = template, values
        return sentence
