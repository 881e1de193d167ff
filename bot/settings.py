"""Reads and checks the host's settings, from the environment or .env. Each is documented in .env.example."""

import io
import logging
import os
import re
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

import click
from dotenv import dotenv_values
from dotenv.parser import parse_stream
from pydantic import BeforeValidator, Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from db.database import DatabaseError, InUse, Unavailable, Unreadable
from db.looks import Cards

log = logging.getLogger(__name__)
logging.getLogger("dotenv").setLevel(logging.ERROR)  # `_read_env_file` reports unreadable lines itself

ENV_FILE = Path(".env")
ENVIRONMENT = "the environment"
MAX_SHARDS = 2**15 - 1  # so that a shard's number and the count fit in one key of PostgreSQL's locks
_DATABASE_ADDRESS = re.compile(r"(?:sqlite|postgres)\S*://|\.db$", re.IGNORECASE)
_LIBPQ_SECURITY = re.compile("PG(?:SSL|GSS|REQUIRE|CHANNEL)")
_QUOTES = "\"'“”‘’"


class SettingsError(click.ClickException):
    """The host has something to fix. The command prints the message, which says what, and exits."""


def _parse_shard_ids(value: object) -> object:
    if not isinstance(value, str):
        return value
    ids: set[int] = set()
    for part in re.split(r"[\s,;]+", re.sub(r"\s*-\s*", "-", value.strip("[] ,"))):
        found = re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
        if not found or not (span := range(int(found[1]), int(found[2] or part) + 1)):
            raise ValueError("write shard numbers such as 0,1,2 or 0-3")
        ids.update(span)
    return sorted(ids)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, str_strip_whitespace=True)

    discord_token: SecretStr = SecretStr("")
    database_url: str = Field("sqlite:///blackjack.db", repr=False)
    rate_limit: int = Field(60, ge=0)
    cards: Annotated[Cards, BeforeValidator(str.lower)] = Cards.PICTURE
    shard_count: int | None = Field(None, ge=1, le=MAX_SHARDS)
    shard_ids: Annotated[list[int] | None, NoDecode, BeforeValidator(_parse_shard_ids)] = None
    metrics_port: int | None = Field(None, ge=1, le=65_535)
    metrics_host: str = "127.0.0.1"
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"

    _origins: dict[str, str] = {}

    def origin(self, name: str) -> str:
        """Return where a setting such as DATABASE_URL came from, in words that can follow "from"."""
        return self._origins.get(name, "the defaults")

    def with_origin(self, name: str) -> str:
        return f"{name} from {self.origin(name)}"

    @field_validator("*", mode="before")
    @classmethod
    def _strip_quotes(cls, value: object) -> object:
        """Strip the quotes that Windows' `set`, Docker's --env-file and hosting panels leave around a value."""
        if not isinstance(value, str) or not (text := value.strip()):
            return value
        if text[0] in _QUOTES and text[-1] in _QUOTES:
            return text[1:-1].strip()
        if text[0] in _QUOTES or (text[-1] in _QUOTES and text.count(text[-1]) == 1):
            raise ValueError("it has a quote at one end only")
        return text

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids and max(self.shard_ids) >= (self.shard_count or 0):
            raise ValueError("it needs a SHARD_COUNT that is higher than every shard in it")
        return self


NAMES = [name.upper() for name in Settings.model_fields]


class SettingsProblem(NamedTuple):
    text: str  # never quotes a value, which may be a secret
    names: Collection[str]  # the settings whose values cannot be trusted because of it


class SettingsReport(NamedTuple):
    settings: Settings  # with the default in place of each invalid value
    problems: list[SettingsProblem]
    warnings: list[str]

    def has_problem(self, name: str) -> bool:
        return any(name in problem.names for problem in self.problems)


def read_settings() -> SettingsReport:
    """Read the settings, and collect every problem with them. pydantic-settings alone would ignore most of them."""
    in_file, lines, problems = _read_env_file()
    in_environment = _variables(os.environ)
    from_file = {name.lower(): in_file[name] for name in NAMES if name in in_file and name not in in_environment}
    settings, invalid = _validate(**from_file)
    settings._origins = {key: lines[key] for key in in_file} | dict.fromkeys(in_environment, ENVIRONMENT)
    problems += _find_misspelt(in_environment | in_file, lines)
    for name, why in invalid.items():
        text = f"{settings.with_origin(name)}: {why}. Correct it (see .env.example)."
        problems.append(SettingsProblem(text, [name]))
    for key in filter(_LIBPQ_SECURITY.match, in_file):
        if key not in os.environ and not settings.database_url.lower().startswith("sqlite"):
            remedy = "Put that option in DATABASE_URL, or set it in the environment."
            problems.append(SettingsProblem(f"{lines[key]} has {key}, which PostgreSQL never sees. {remedy}", []))
    warnings = [
        f"{name} in the environment wins over the different one in {lines[name]}."
        for name, value in in_file.items()
        if name in NAMES and in_environment.get(name, value) != value
    ]
    return SettingsReport(settings, problems, warnings)


def _variables(given: Mapping[str, str | None]) -> dict[str, str]:
    return {key.upper(): value for key, value in given.items() if value}


def _read_env_file() -> tuple[dict[str, str], dict[str, str], list[SettingsProblem]]:
    """Return each variable's value, the line that sets it (".env line 3"), and the problems of the other lines."""
    try:  # a folder named .env is somebody's virtual environment
        text = ENV_FILE.read_text("utf-8-sig") if ENV_FILE.exists() and not ENV_FILE.is_dir() else ""
    except UnicodeDecodeError:
        return {}, {}, [SettingsProblem(".env is not UTF-8 text. Save it again as UTF-8.", NAMES)]
    except OSError as error:
        return {}, {}, [SettingsProblem(f".env cannot be read ({error.strerror}). Let the bot's user read it.", NAMES)]
    lines: dict[str, str] = {}
    problems = []
    for key, value, (source, start), unreadable in parse_stream(io.StringIO(text)):
        number = start + source.removesuffix(source.lstrip()).count("\n")  # the source includes blank lines above it
        line, names = f".env line {number}", [name for name in NAMES if name in source.upper()]
        if unreadable or (key and not re.fullmatch(r"\w+" if value is None else r"[\w.-]+", key)):
            remedy = "Look for a missing = or an unclosed quote, or start the line with # to leave it out."
            problems.append(SettingsProblem(f"{line} is not NAME=value. {remedy}", names))
        elif names and value and re.search(r"[\x00-\x1f]", value.strip()):
            cause = "has an unclosed quote, or a backslash between double quotes"
            problems.append(SettingsProblem(f"{line} {cause}. Close the quote, and write paths with /.", names))
        elif key and value:
            lines[key] = line
        elif key in NAMES and key in lines:
            problems.append(SettingsProblem(f"{line} empties {key}, set above. Remove one line.", names))
    lines, values = _variables(lines), _variables(dotenv_values(stream=io.StringIO(text)))
    return {key: values[key] for key in values if key in lines}, lines, problems  # a broken line's key may be a secret


def _find_misspelt(variables: dict[str, str], lines: dict[str, str]) -> Iterator[SettingsProblem]:
    """Find variables that look like a setting which is not set. One outside .env has to match more closely."""
    for key, value in variables.items():
        if _DATABASE_ADDRESS.search(value):
            matches = get_close_matches(key, ["DATABASE_URL"], cutoff=0 if key in lines else 0.6)
        else:  # other programs' DATABASE_USER and the like come very close to DATABASE_URL
            loose = key in lines and not key.startswith("DATABASE_")
            matches = get_close_matches(key, NAMES, cutoff=0.75 if loose else 0.885)
        if matches and (meant := matches[0]) not in variables:
            where = lines.get(key, "The environment")
            remedy = f"Rename it to {meant}. If it is another program's, set {meant} as well."
            yield SettingsProblem(f"{where} has {key}, which is not a setting. {remedy}", [meant])


def _validate(**arguments: Any) -> tuple[Settings, dict[str, str]]:
    """Build the settings, with a default for each invalid value. Also return what is wrong with each, by name."""
    try:
        return Settings(**arguments), {}
    except ValidationError as error:
        fault = error.errors()[0]  # not the error's own text, which would quote the value
    name = str(fault["loc"][0]) if fault["loc"] else "shard_ids"
    settings, others = _validate(**arguments | {name: Settings.model_fields[name].default})
    return settings, {name.upper(): fault["msg"].removeprefix("Value error, ")} | others


def load_settings() -> Settings:
    """Return the settings, or raise a SettingsError that lists every problem."""
    settings, problems, warnings = read_settings()
    if problems:
        raise SettingsError("\n".join(problem.text for problem in problems))
    for warning in warnings:
        log.warning("Warning: %s", warning)
    return settings


def database_advice(error: DatabaseError, url_name: str) -> str:
    """Explain a database error to the host. `url_name` is the setting or argument that gave the address."""
    if isinstance(error, InUse):
        return f"Cannot use the database: {error}."
    may_pass = isinstance(error, Unavailable) and not isinstance(error, Unreadable)
    fix = ", and that the database can be reached and written to" if may_pass else ""
    return f"Cannot use the database: {error}. Check {url_name}{fix}."
