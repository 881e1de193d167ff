"""A PostgreSQL address as hosting services and other libraries write it, put into the form that asyncpg takes."""

import logging
import os
import re
import shlex
import ssl
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlencode

from db.database import PATIENCE_SECONDS, DatabaseError

log = logging.getLogger(__name__)

# The query starts at the first ?name=, because a password that was pasted in unescaped may hold a ? of its own.
_URL = re.compile(r"(?:jdbc:)?postgres(?:ql)?(?:\+\w+)?://(.*?)(?:\?(&*[\w.]+=.*|$))?", re.IGNORECASE)
_KEYWORDS = re.compile(r"(?:host|port|user|dbname|password|sslmode|service)=.*")
# A password runs to the last @ before the host, whatever else it holds.
_LOGINS = (re.compile(r"([^:/]*):(.*)@([^@/]*/.*)"), re.compile(r"([^:/]*):([^/]*)@(.*)"))
_YES, _NO = ("true", "1", "yes", "on"), ("false", "0", "no", "off")
_SSL_MODES = dict.fromkeys((*_YES, "no-verify"), "require") | dict.fromkeys(_NO, "disable")
# asyncpg would send these to the server, which knows none of them. They tune another client's sockets or pool.
_FOR_OTHER_CLIENTS = {
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout"),  # libpq
    *("fallback_application_name", "client_encoding", "load_balance_hosts", "sslsni", "sslcompression"),
    *("connection_limit", "pool_timeout", "socket_timeout", "max_idle_connection_lifetime"),  # Prisma
    *("max_connection_lifetime", "supa", "workaround", "pool_mode", "uselibpqcompat", "prepareThreshold"),
}


class Address(NamedTuple):
    dsn: str
    timeout: float = PATIENCE_SECONDS  # for making a connection
    pooled: bool | None = None  # None if the address does not say
    schema: str | None = None
    tls: ssl.SSLContext | None = None  # None leaves it to the DSN


def _split(text: str) -> tuple[str, dict[str, str]] | None:
    """What stands between :// and the options, and the options."""
    text = re.sub(r"^(?:psql\s+)?(['\"]?)(.*)\1$", r"\2", text.strip())
    if url := _URL.fullmatch(text):
        return url[1], dict(parse_qsl(url[2] or ""))
    if not _KEYWORDS.fullmatch(text):
        return None
    try:
        return "", dict(word.split("=", 1) for word in shlex.split(text))
    except ValueError:
        raise DatabaseError("each part of the address must be name=value, with quotes around any spaces") from None


def is_address(text: str) -> bool:
    return _split(text) is not None


def read_address(text: str) -> Address:
    place, given = _split(text) or ("", {})
    options = {name: value for name, value in given.items() if name not in _FOR_OTHER_CLIENTS}
    timeout = _number(options, "connect_timeout") or PATIENCE_SECONDS
    schema = options.pop("schema", None) or options.pop("currentSchema", None)
    pooled, tls = _pooled(options), _tls(options)
    dsn = f"postgresql://{_escaped(place)}?{urlencode(options)}".removesuffix("?")
    return Address(dsn, timeout=timeout, pooled=pooled, schema=schema, tls=tls)


def _escaped(place: str) -> str:
    if not (login := _LOGINS[0].fullmatch(place) or _LOGINS[1].fullmatch(place)):
        return place
    user, password, rest = login.groups()
    if password == "[YOUR-PASSWORD]":
        raise DatabaseError("the address still says [YOUR-PASSWORD], so put the password there, without the brackets")
    return f"{quote(user, safe='%')}:{quote(password, safe='%')}@{rest}"


def _number(options: dict[str, str], name: str) -> int | None:
    if (value := options.pop(name, None)) is not None and not re.fullmatch("[0-9]{1,6}", value):
        raise DatabaseError(f"{name} in the address must be a whole number")
    return None if value is None else int(value)


def _pooled(options: dict[str, str]) -> bool | None:
    cache_sizes = [_number(options, name) for name in ("statement_cache_size", "prepared_statement_cache_size")]
    if (said := options.pop("pgbouncer", None)) is None:
        return True if 0 in cache_sizes else None
    if said.lower() not in _YES + _NO:
        raise DatabaseError("pgbouncer in the address must be true or false")
    return said.lower() in _YES


def _tls(options: dict[str, str]) -> ssl.SSLContext | None:
    """Leaves libpq's own spellings in `options`. Returns a context if the system's certificates are to be used."""
    spellings = [options.pop(name, "").lower() for name in ("sslmode", "ssl", "requiressl")]
    if mode := next(filter(None, spellings), None):
        options["sslmode"] = _SSL_MODES.get(mode, mode)
    if options.pop("sslaccept", None) == "strict" or options.get("sslrootcert") == "system":
        options["sslmode"] = "verify-full"
    if options.pop("gssencmode", None) == "require":
        raise DatabaseError("gssencmode=require is not supported, so use sslmode=verify-full")
    verified = options.get("sslmode") == "verify-full"
    if options.pop("channel_binding", None) == "require" and not verified:
        log.warning("The driver has no channel binding. To check who the server is, use sslmode=verify-full")
    roots = options.get("sslrootcert") or os.getenv("PGSSLROOTCERT")
    has_own_roots = roots != "system" if roots else Path.home().joinpath(".postgresql/root.crt").exists()
    if not verified or has_own_roots:
        return None
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])  # sslnegotiation=direct needs it
    if "sslcert" in options:
        context.load_cert_chain(options["sslcert"], options.get("sslkey"), options.get("sslpassword", ""))
    return context
