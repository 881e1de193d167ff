"""Translates a libpq, JDBC, Prisma, node-postgres, SQLAlchemy or asyncpg address into a connection string for libpq."""

import re
import shlex
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from db.database import TIMEOUT_SECONDS, DatabaseError
from db.engines import postgres_security as security
from db.engines.postgres_security import NO, YES, Pairs, normalize

# A password that was pasted in unescaped may hold a ?, so the options start at a ?name= or at a ? with no @ after it.
_URL = re.compile(r"([\w:+]+)://(.*?)(?:\?((?:&|ssl&)*[\w.]+=.*|[^@]*))?")
# Each gives a user, a password and a location. A password runs to the last @ before the host, whatever else it holds.
_LOGINS = (r"([^:/]*):(.*)@([^@/]*/.*)", r"([^:/]*):([^/]*)@(.*)", r"([^:/]*)()@(.*)", r"()()(.*)")
_LIBPQ = [option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()]
_IGNORED = (  # they tune another client's pool, or the format of dates, which the bot does not store
    *("connection_limit", "pool_timeout", "socket_timeout", "max_idle_connection_lifetime", "max_connection_lifetime"),
    *("supa", "workaround", "pool_mode", "uselibpqcompat", "prepareThreshold", "TimeZone", "DateStyle"),
)
_CACHE_SIZES = ("statement_cache_size", "prepared_statement_cache_size")  # 0 is how asyncpg is told of a pooler
_OURS = ("schema", "pgbouncer", *_CACHE_SIZES)
_NAMES = {normalize(name): name for name in (*_LIBPQ, *_OURS, *_IGNORED, *security.FOREIGN_OPTIONS)}
_NAMES |= {"currentschema": "schema", "database": "dbname"}
_DEFAULTS = {"connect_timeout": str(int(TIMEOUT_SECONDS)), "keepalives_idle": "60"}  # firewalls drop idle connections
_BAD_FORM = "the URL is not of the form postgresql://user:password@host:port/name. In a password, write ? as %3F"


class Address(NamedTuple):
    conninfo: str
    example_url: str  # for messages: it has no password and no options
    pooled: bool | None  # None if the address does not say
    schema: str | None


def parse_address(text: str) -> Address:
    """Turn a PostgreSQL address into libpq's connection string, pooling and schema, or raise DatabaseError."""
    scheme, location, pairs = _split(text)
    known = [(_NAMES[normalize(name)], value) for name, value in pairs if normalize(name) in _NAMES]
    server_settings = {name: value for name, value in pairs if normalize(name) not in _NAMES}
    given = {name: value for name, value in known if value}
    # A password that was cut at a ?name= leaves pieces in the port or a setting, which a later message would quote.
    if not re.fullmatch("[0-9,]*", given.get("port", "")) or "@" in str(server_settings):
        raise DatabaseError(_BAD_FORM)
    quotable = re.fullmatch(r"[\w.:,\[\]-]+/[\w-]+", location)
    example_url = f"postgresql://USER:PASSWORD@{location if quotable else 'HOST/NAME'}"
    security.refuse_misspelt(server_settings, known, example_url)
    libpq = _DEFAULTS | {name: value for name, value in given.items() if name in _LIBPQ and name != "requiressl"}
    libpq |= security.libpq_options(known, scheme, example_url)
    libpq["client_encoding"] = "UTF8"
    for name, value in server_settings.items():
        if value:
            libpq["options"] = libpq.get("options", "") + " -c " + re.sub(r"[\s\\]", r"\\\g<0>", f"{name}={value}")
    if "\0" in "".join(libpq.values()):  # libpq would stop reading there
        raise DatabaseError(_BAD_FORM)
    pooled = given.get("pgbouncer", "true" if "0" in map(given.get, _CACHE_SIZES) else "").lower()
    if pooled not in (*YES, *NO, ""):
        raise DatabaseError("pgbouncer in the address must be true or false")
    return Address(make_conninfo("", **libpq), example_url, pooled in YES if pooled else None, given.get("schema"))


def _split(text: str) -> tuple[str, str, Pairs]:
    """Split an address into its scheme, its host:port/name and all its options. The name=value form has only options.

    libpq parses only the location, as it refuses other clients' options and keeps only the last of a repeated one.
    """
    text = re.sub(r"^(?:psql\s+)?(['\"]?)(.*)\1$", r"\2", text.strip())
    if re.match(r"\w+=", text):
        try:
            return "", "", [(name, value) for name, value in (word.split("=", 1) for word in shlex.split(text))]
        except ValueError:
            raise DatabaseError("each part of the address must be name=value, with quotes around any spaces") from None
    if not (url := _URL.fullmatch(text)):
        raise DatabaseError(_BAD_FORM)
    user, password, location = next(filter(None, (re.fullmatch(form, url[2]) for form in _LOGINS))).groups()
    if password == "[YOUR-PASSWORD]":
        raise DatabaseError("the address says [YOUR-PASSWORD], so put the password there, without the brackets")
    try:
        pairs = [(name, str(value)) for name, value in conninfo_to_dict(f"postgresql://{location}").items()]
    except (psycopg.ProgrammingError, UnicodeError):  # its message quotes the address
        raise DatabaseError(_BAD_FORM) from None
    pairs += [("user", unquote(user)), ("password", unquote(password))]
    return url[1].lower(), location, pairs + parse_qsl(url[3] or "", keep_blank_values=True)
