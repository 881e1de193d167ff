"""Translates the options of a libpq, JDBC, Prisma, node-postgres, SQLAlchemy or asyncpg address into libpq's."""

import re
from typing import NamedTuple

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from db.database import PATIENCE_SECONDS, DatabaseError
from db.engines import postgres_security as protection
from db.engines.postgres_address import split_address
from db.engines.postgres_security import NO, YES, plain

_LIBPQ = [option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()]
_OURS = ("schema", "pgbouncer", "statement_cache_size", "prepared_statement_cache_size")
_IGNORED = (  # they tune another client's pool, or the format of dates, which the bot does not store
    *("connection_limit", "pool_timeout", "socket_timeout", "max_idle_connection_lifetime", "max_connection_lifetime"),
    *("supa", "workaround", "pool_mode", "uselibpqcompat", "prepareThreshold", "TimeZone", "DateStyle"),
)
_NAMES = {plain(name): name for name in (*_LIBPQ, *_OURS, *_IGNORED, *protection.FOREIGN_OPTIONS)}
_NAMES |= {"currentschema": "schema", "database": "dbname"}
_BAD_FORM = "the URL is not of the form postgresql://user:password@host:port/name. In a password, write ? as %3F"


class Options(NamedTuple):
    conninfo: str
    base_url: str  # for messages: it has no password and no options
    pooled: bool | None  # None if the address does not say
    schema: str | None


def read_options(text: str) -> Options:
    if (address := split_address(text)) is None:
        raise DatabaseError(_BAD_FORM)
    try:
        located = conninfo_to_dict(f"postgresql://{address.location}")
    except (psycopg.ProgrammingError, UnicodeError):  # its message quotes the address
        raise DatabaseError(_BAD_FORM) from None
    pairs = [(name, str(value)) for name, value in located.items()] + address.options
    known = [(_NAMES[plain(name)], value) for name, value in pairs if plain(name) in _NAMES]
    settings = {name: value for name, value in pairs if plain(name) not in _NAMES}
    given = {name: value for name, value in known if value}
    # Either can be a piece of a password that was cut at a ?name=, so no message may quote it.
    if not re.fullmatch("[0-9,]*", given.get("port", "")) or any("@" in "".join(pair) for pair in settings.items()):
        raise DatabaseError(_BAD_FORM)
    quotable = re.fullmatch(r"[\w.:,\[\]-]+/[\w-]+", address.location)
    base_url = f"postgresql://USER:PASSWORD@{address.location if quotable else 'HOST/NAME'}"
    protection.refuse_unread(settings, known, base_url)
    libpq = {"keepalives_idle": "60"}  # or a firewall may drop an idle connection unnoticed
    libpq |= {name: value for name, value in given.items() if name in _LIBPQ and name != "requiressl"}
    libpq |= protection.enforced(known, address.scheme, base_url)
    libpq["client_encoding"] = "UTF8"
    libpq["connect_timeout"] = str(_number(given, "connect_timeout") or int(PATIENCE_SECONDS))
    for name, value in settings.items():
        if value:
            libpq["options"] = libpq.get("options", "") + " -c " + re.sub(r"[\s\\]", r"\\\g<0>", f"{name}={value}")
    if "\0" in "".join(libpq.values()):  # libpq would stop reading there
        raise DatabaseError(_BAD_FORM)
    return Options(make_conninfo("", **libpq), base_url, _pooled(given), given.get("schema"))


def _number(given: dict[str, str], name: str) -> int | None:
    if (value := given.get(name)) is not None and not re.fullmatch("[0-9]{1,6}", value):
        raise DatabaseError(f"{name} in the address must be a whole number")
    return None if value is None else int(value)


def _pooled(given: dict[str, str]) -> bool | None:
    cache_sizes = [_number(given, name) for name in ("statement_cache_size", "prepared_statement_cache_size")]
    if (said := given.get("pgbouncer")) is None:
        return True if 0 in cache_sizes else None
    if said.lower() not in YES + NO:
        raise DatabaseError("pgbouncer in the address must be true or false")
    return said.lower() in YES
