"""The files in bot/locales, and the tool that keeps them up to date."""

import ast
import re
from unicodedata import east_asian_width

import pytest
from babel.messages.pofile import read_po
from click.testing import CliRunner

from bot.language import ENGLISH, catalogue
from bot.language.catalogue import FOLDER, PLACEHOLDER, available, flaw, forms, language_named, language_of, read
from bot.ui.rules import RULE_WORDS
from cogs.settings.screens import OPENERS_LANGUAGE, settings_screen
from db.servers import Server
from tools import catalogues
from tools.loopback.message import walk

UPDATE = "run `make catalogues`, then translate what is new in bot/locales"
HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
STAND = 'msgctxt "button"\nmsgid "Stand"\nmsgstr "Halten"\n\n'


@pytest.fixture(scope="module")
def english():
    return catalogues.template()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """In place of bot/locales."""
    monkeypatch.setattr(catalogue, "FOLDER", tmp_path)
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    monkeypatch.setattr(catalogues, "TEMPLATE", tmp_path / "template.pot")
    monkeypatch.setattr(catalogue, "available", available.__wrapped__)
    return tmp_path


def width(text):
    return sum(1 + (east_asian_width(char) in "WF") for char in PLACEHOLDER.sub("000", text))


def markup(text):
    """A heading or small print, the bold and code marks, and the commands that it names."""
    return re.match("(-# |#+ )?", text)[0], text.count("*"), text.count("`"), set(re.findall(r"`(/\w+)", text))


def problems(source, translated):
    if translated is None:
        yield "it is missing"
    elif why := flaw(translated):
        yield why
    else:
        most = re.search(r"At most (\d+)", " ".join(source.auto_comments))
        for text in forms(translated.string):
            if most and width(text) > int(most[1]):
                yield f"{text!r} is wider than {most[1]}, so a phone may cut it off"
            if markup(text) != markup(forms(source.id)[-1]):
                yield f"{text!r} has other markup or commands than the English"


def test_the_template_has_all_the_english(english):
    with catalogues.TEMPLATE.open("rb") as file:
        stored = read_po(file)
    assert {(each.context, each.id) for each in stored} == {(each.context, each.id) for each in english}, UPDATE


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.po")), ids=lambda path: path.stem)
def test_a_catalogue_is_complete_and_fit_to_show(path, english):
    theirs = read(path)
    found = [
        f"{each.id!r}: {why}"
        for each in english
        if each.id
        for why in problems(each, theirs.get(each.id, each.context))
    ]
    assert not found, "\n".join([f"In {path.name} ({UPDATE}):", *found])


def test_no_branch_of_a_screen_holds_unmarked_english(english):
    """The pseudo-language in test_gallery.py sees only the branches that are drawn."""
    marked = {text for each in english for text in (*forms(each.id), each.context)}
    never_shown = {"As", "Td", "Kh", *(words[0] for words in RULE_WORDS.values())}
    unmarked = []
    ui = FOLDER.with_name("ui")
    for path in {*ui.rglob("*.py")} - {ui / "console.py", *ui.glob("pictures/*")}:
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        unmarked += [
            f"{path.name}:{node.lineno} {node.value!r}"
            for node in nodes
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings
            if re.search("[A-Z][a-z]|[a-z] | [a-z]", node.value) and not node.value.startswith("import ")
            if node.value not in marked and node.value not in never_shown
        ]
    assert unmarked == []


def test_a_note_for_each_reaches_its_whole_group_and_no_further(english):
    def note(text, context=None):
        return " ".join(english.get(text, context).auto_comments)

    assert note("Surrender", "button") == note("Hit", "button")
    assert note("Surrender", "button").startswith("The five moves")
    assert note("No insurance", "button") == "An answer to the offer of insurance. At most 18 characters."
    assert note("Check shuffle", "button") == "At most 24 characters."  # it follows one with a note of its own
    assert note("### Server settings") == ""


@pytest.mark.parametrize(
    ("code", "picked"), [("it", [1, 0, 1, 1, 1]), ("fr", [0, 0, 1, 1, 1]), ("cs", [2, 0, 1, 2, 2])]
)
def test_a_new_catalogue_has_its_plural_forms_and_none_for_millions(folder, english, monkeypatch, code, picked):
    monkeypatch.setattr(catalogues, "template", lambda: english)
    assert CliRunner().invoke(catalogues.main, [code]).exit_code == 0
    say = language_of(code)
    assert [say.form_of(count) for count in (0, 1, 2, 5, 10**6)] == picked
    assert read(folder / f"{code}.po").num_plurals == max(picked) + 1
    assert (say.code, say.label("Stand")) == (code, "Stand")


def test_no_catalogue_is_started_for_a_locale_that_discord_lacks(folder):
    assert "sv-SE" in CliRunner().invoke(catalogues.main, ["sv"]).output
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(
    "damaged",
    [
        (HEADER + STAND + "<<<<<<< HEAD\n").encode(),
        (HEADER + STAND.replace("Halten", "Zurück")).encode("latin-1"),
        (HEADER + STAND).encode("utf-16"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n !! 1);\\n"\n\n' + STAND).encode(),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=two;\\n"\n\n' + STAND).encode(),
        (HEADER.replace("utf-8", "CHARSET!") + STAND + "msgstr[").encode(),
    ],
    ids=["conflict", "latin-1", "utf-16", "rule", "count", "cut short"],
)
def test_a_damaged_file_gives_english_and_a_warning_and_spares_the_others(folder, caplog, damaged):
    (folder / "de.po").write_bytes(damaged)
    (folder / "fr.po").write_text(HEADER + STAND.replace("Halten", "Rester"), "utf-8-sig", newline="\r\n")
    assert language_of("de") is ENGLISH
    assert "de.po cannot be read" in caplog.text
    assert language_of("fr").label("Stand") == "Rester"


@pytest.mark.parametrize(
    ("flag", "text"),
    [
        ("#, fuzzy\n", "{player} ist dran."),
        *[("", text) for text in ("", "{Spieler}", "Dran.", "{player} {", "{player.x}")],
    ],
)
def test_an_unfit_entry_alone_gives_english(folder, flag, text):
    (folder / "de.po").write_text(f'{HEADER}{STAND}{flag}msgid "It is {{player}}\'s turn."\nmsgstr "{text}"\n')
    say = language_of("de")
    assert (say.label("Stand"), say("It is {player}'s turn.", player="Ann")) == ("Halten", "It is Ann's turn.")


def test_spanish_serves_latin_america(folder):
    (folder / "es_ES.po").write_text(HEADER + STAND.replace("Halten", "Plantarse"))
    for say in (language_of("es-419"), language_of("es-ES"), language_named("ES_419"), language_named("es")):
        assert say.label("Stand") == "Plantarse"


def test_the_default_table_language_fits_a_closed_menu_on_a_phone(say):
    options = [each for node in walk(settings_screen(say, Server()).components) for each in node.get("options", ())]
    [label] = [each["label"] for each in options if each["value"] == OPENERS_LANGUAGE]
    assert width(label) <= 26
