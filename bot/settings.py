"""The host's settings, from the environment or .env. Each is documented in .env.example."""

import logging
import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, PrivateAttr, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.env_file import ENV_FILE, Line, Problem, read_env_file
from db.database import DatabaseError, InUse, Unavailable, Unreadable

log = logging.getLogger(__name__)

ENVIRONMENT = "the environment"
MOST_SHARDS = 2**15 - 1  # so that a shard and the count fit in one key of PostgreSQL's locks
_ADDRESS = re.compile(r"(?:sqlite|postgres)\S*://|\.db$", re.IGNORECASE)
_FOR_LIBPQ = re.compile("PG(?:SSL|GSS|REQUIRE|CHANNEL)")  # these protect a connection
_QUOTES = "\"'“”‘’"


class SettingsError(Exception):
    pass


def _shard_ids(value: object) -> object:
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
    model_config = SettingsConfigDict(
        env_file=ENV_FILE,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        str_strip_whitespace=True,
    )

    discord_token: SecretStr = SecretStr("")
    database_url: str = Field("sqlite:///blackjack.db", repr=False)
    rate_limit: int = Field(60, ge=0)
    shard_count: int | None = Field(None, ge=1, le=MOST_SHARDS)
    shard_ids: Annotated[list[int] | None, NoDecode, BeforeValidator(_shard_ids)] = None
    metrics_port: int | None = Field(None, ge=1, le=65_535)
    metrics_host: str = "127.0.0.1"
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(lambda level: level.strip().upper())
    ] = "INFO"

    _origins: dict[str, str] = PrivateAttr(default_factory=dict)

    def origin(self, name: str) -> str:
        """Where `load_settings` found a setting such as DATABASE_URL, in words that can follow "from"."""
        return self._origins.get(name, "the defaults")

    def named(self, name: str) -> str:
        return f"{name} from {self.origin(name)}"

    @field_validator("*", mode="before")
    @classmethod
    def _unquoted(cls, value: object) -> object:
        """Windows' `set`, Docker's --env-file and hosting panels pass quotes on as part of the value."""
        if not isinstance(value, str) or not (text := value.strip()):
            return value
        if text[0] in _QUOTES and text[-1] in _QUOTES:
            return text[1:-1]
        if text[0] in _QUOTES or (text[-1] in _QUOTES and text.count(text[-1]) == 1):
            raise ValueError("it has a quote at one end only")
        return text

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids and max(self.shard_ids) >= (self.shard_count or 0):
            raise ValueError("it needs a SHARD_COUNT that is higher than every shard in it")
        return self


NAMES = [name.upper() for name in Settings.model_fields]


class SettingsReport(NamedTuple):
    settings: Settings  # with the default in place of each faulty value
    problems: list[Problem]
    warnings: list[str]

    def in_doubt(self, name: str) -> bool:
        return any(name in problem.names for problem in self.problems)


def read_settings() -> SettingsReport:
    lines, problems = read_env_file(NAMES)
    values = {name: line.value for name, line in lines.items() if name in NAMES}
    origins = {name: f".env line {lines[name].number}" for name in values}
    warnings = []
    for key, value in os.environ.items():
        if value and (name := key.upper()) in NAMES:
            if values.get(name, value) != value:
                warnings.append(f"{name} in the environment wins over the different one in {origins[name]}.")
            values[name], origins[name] = value, ENVIRONMENT
    problems += _misspelt(lines, unset=[name for name in NAMES if name not in values])
    settings, invalid = _validated({name.lower(): value for name, value in values.items()})
    for name, why in invalid.items():
        problems.append(Problem(f"{name} from {origins[name]}: {why}. Correct it (see .env.example).", [name]))
    for key, line in lines.items():
        if _FOR_LIBPQ.match(key) and key not in os.environ and not settings.database_url.lower().startswith("sqlite"):
            remedy = "Put that option in DATABASE_URL, or set it in the environment."
            problems.append(Problem(f".env line {line.number} has {key}, which PostgreSQL never sees. {remedy}", []))
    settings._origins = origins
    return SettingsReport(settings, problems, warnings)


def _misspelt(lines: dict[str, Line], unset: list[str]) -> Iterator[Problem]:
    """Finds names that seem meant for a setting which was left at its default. Other programs' names are let be."""
    # Compose and hosting panels pass settings in the environment.
    given = [(key.upper(), value, "The environment") for key, value in os.environ.items() if value]
    for key, value, where in given + [(key, line.value, f".env line {line.number}") for key, line in lines.items()]:
        if (meant := _meant(key, value, in_file=key in lines)) in unset:
            remedy = f"Rename it to {meant}. If it is another program's, set {meant} as well."
            yield Problem(f"{where} has {key}, which is not a setting. {remedy}", [meant])


def _meant(key: str, value: str, *, in_file: bool) -> str | None:
    """The setting that a variable looks like. The environment is full of other names, so it needs a closer match."""
    if _ADDRESS.search(value):
        matches = get_close_matches(key, ["DATABASE_URL"], cutoff=0 if in_file else 0.6)
    else:  # DATABASE_USER and its like come very close to DATABASE_URL
        matches = get_close_matches(key, NAMES, cutoff=0.75 if in_file and not key.startswith("DATABASE_") else 0.885)
    return matches[0] if matches else None


def _validated(values: dict[str, Any]) -> tuple[Settings, dict[str, str]]:
    """Also what is wrong with each faulty value. Pydantic's own text would quote it, and it may be the token."""
    try:
        return Settings(_env_file=None, **values), {}
    except ValidationError as error:
        fault = error.errors()[0]
    name = str(fault["loc"][0]) if fault["loc"] else "shard_ids"
    settings, others = _validated(values | {name: Settings.model_fields[name].default})
    return settings, {name.upper(): fault["msg"].removeprefix("Value error, ")} | others


def load_settings() -> Settings:
    settings, problems, warnings = read_settings()
    if problems:
        raise SettingsError("\n".join(problem.text for problem in problems))
    for warning in warnings:
        log.warning("Warning: %s", warning)
    return settings


def database_advice(error: DatabaseError, url_name: str) -> str:
    if isinstance(error, InUse):
        return f"Cannot use the database: {error}."
    may_pass = isinstance(error, Unavailable) and not isinstance(error, Unreadable)
    fix = ", and that the database can be reached and written to" if may_pass else ""
    return f"Cannot use the database: {error}. Check {url_name}{fix}."
