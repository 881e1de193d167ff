"""Keeps a PostgreSQL connection as secure as its address and the PG* variables ask, or refuses it.

libpq does the enforcing. This covers what it would let pass: other clients' spellings, a weak option that follows a
strong one, and options that it ignores in silence, such as a certificate file that is missing.
"""

import atexit
import os
import re
import ssl
import sys
import tempfile
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from psycopg import pq
from psycopg.conninfo import make_conninfo

from db.database import DatabaseError

Pairs = list[tuple[str, str]]

YES, NO = ("true", "1", "yes", "on"), ("false", "0", "no", "off")
FOREIGN_OPTIONS = ("ssl", "requiressl", "sslaccept", "sslfactory")
_LEVELS = {  # weakest first
    "sslmode": ("disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
    "channel_binding": ("disable", "prefer", "require"),
    "gssencmode": ("disable", "allow", "prefer", "require"),
    "ssl_min_protocol_version": ("TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"),
}
_FILES = ("sslrootcert", "sslcrl", "sslcrldir", "sslcert", "sslkey")
_SECURITY = (*_LEVELS, *_FILES, "sslcertmode", "sslnegotiation", "require_auth", "requirepeer")
_SECURITY_WORDS = re.compile("ssl|tls|gss|crl|cert|verif|secur|crypt|auth|channel|binding|peer|require", re.I)
_VERIFY_FULL = "?sslmode=verify-full, and add &sslrootcert=FILE if the server has its own certificate authority"


def normalize(word: str) -> str:
    """Drop case and punctuation, so that channelBinding and channel_binding are one name."""
    return re.sub(r"[-_.\s]", "", word.lower())


def refuse_misspelt(unknown: dict[str, str], known: Pairs, example_url: str) -> None:
    """Refuse a security option that is misspelt or misplaced, before the password is sent without it."""
    for name, value in unknown.items():
        misspelt = get_close_matches(normalize(name), [*_SECURITY, *FOREIGN_OPTIONS], cutoff=0.75)
        if misspelt or _SECURITY_WORDS.search(name) or normalize(value).startswith(("require", "verify")):
            raise DatabaseError(f"the option {name} is misspelt or not supported. Use {example_url}{_VERIFY_FULL}")
    for name, value in [*unknown.items(), *known]:
        inside = re.findall(r"[?&;,#\s]([\w-]+)(?:=|(?<=\Wssl)$)", value) if "password" not in name else []
        if any(map(_SECURITY_WORDS.search, inside)):
            raise DatabaseError(f"options start with one ? and are joined by &. Use {example_url}{_VERIFY_FULL}")


def libpq_options(address: Pairs, scheme: str, example_url: str) -> dict[str, str]:
    """Return libpq options for the strongest security asked for, or raise DatabaseError if it cannot be enforced."""
    given = {name: value for name, value in address if value}
    inherited = _inherited(given.get("service"))
    asked = {name: value for name, value in (inherited | given).items() if name in _SECURITY}
    for name in asked.keys() - {"sslmode"}:
        values = [value for key, value in address if key == name]
        if name in _LEVELS:
            asked[name] = _strongest(name, [*values, inherited.get(name, asked[name])])
        elif len(set(filter(None, values))) > 1:
            raise DatabaseError(f"the address gives {name} twice, so remove one")
    modes = _stated_modes(address, scheme, example_url) + _stated_modes([*inherited.items()], scheme, example_url)
    if set(modes) == {"disable"}:  # then certificates in the environment are meant for some other server
        asked = {name: value for name, value in asked.items() if name in given or not name.startswith("ssl")}
    asked["sslmode"] = _strongest("sslmode", modes + _implied_modes(asked, modes) or ["prefer"])
    if asked.get("gssencmode") == "require":
        raise DatabaseError(f"gssencmode=require is not supported. Use {example_url}{_VERIFY_FULL}")
    asked["gssencmode"] = "disable"  # or libpq would use it in place of TLS
    _refuse_wrong_transport(asked, inherited | given, example_url)
    return asked | _certificates(asked, example_url)


def remedy_for(failure: str, example_url: str) -> str:
    """Return the advice to append when libpq has refused a server as insecure, or "" for any other failure."""
    if "channel binding" in failure or "channel-binding" in failure:
        return f". If it has no channel binding, use {example_url}{_VERIFY_FULL}"
    if re.search("certificate verify failed|root certificate file", failure):
        return (
            f". If the server has its own certificate authority, use {example_url}?sslmode=verify-full&sslrootcert=FILE"
        )
    if "does not support SSL" in failure:
        return f". Turn TLS on at the server, or, on a network that you trust, use {example_url} with no PGSSLMODE set"
    return ""


def _inherited(service: str | None) -> dict[str, str]:
    """Read what libpq takes from the environment and a service file. The invalid option stops it from connecting."""
    unopened = pq.PGconn.connect_start(make_conninfo(service=service, target_session_attrs="invalid").encode())
    return {o.keyword.decode(): os.fsdecode(o.val) for o in unopened.info if o.val and o.val != o.compiled}


def _strongest(name: str, values: list[str]) -> str:
    levels = [normalize(level) for level in _LEVELS[name]]
    try:
        return _LEVELS[name][max(levels.index(normalize(value)) for value in values)]
    except ValueError:
        raise DatabaseError(f"{name} must be one of {', '.join(_LEVELS[name])}") from None


def _stated_modes(options: Pairs, scheme: str, example_url: str) -> list[str]:
    """Translate each client's way of turning TLS on or off into an sslmode."""
    switch = dict.fromkeys((*YES, "noverify"), "require") | dict.fromkeys(NO, "disable")
    modes, switched_on = [], []
    for name, value in [(name, normalize(value)) for name, value in options]:
        if name == "ssl" and value in (*YES, ""):
            switched_on.append(value)
        elif name in ("sslmode", "ssl", "requiressl"):
            modes.append(_strongest("sslmode", [switch.get(value, value)]))
        elif (name, value) == ("sslaccept", "strict"):
            modes.append("verify-full")
        elif (name, value) == ("sslfactory", "orgpostgresqlsslnonvalidatingfactory"):
            modes.append("require")
        elif name in FOREIGN_OPTIONS and (name, value) != ("sslaccept", "acceptinvalidcerts"):
            raise DatabaseError(f"that {name} is not supported. Use {example_url}{_VERIFY_FULL}")
    # JDBC, asyncpg and node-postgres verify the server unless told how far to go. libpq reads ssl=true as require.
    if switched_on and not {"require", "verify-ca"} & set(modes):
        for_libpq = set(switched_on) == {"true"} and not re.search("jdbc|asyncpg", scheme)
        modes.append("require" if for_libpq else "verify-full")
    return modes


def _implied_modes(asked: dict[str, str], stated: list[str]) -> list[str]:
    """Return the sslmodes that the other options need. Under a weaker one, libpq would fall back to plain text."""
    modes = []
    if asked.keys() & {"sslrootcert", "sslcrl", "sslcrldir"}:
        any_name = {"require", "verify-ca"} & set(stated) and asked.get("sslrootcert") != "system"
        modes.append("verify-ca" if any_name else "verify-full")
    if asked.keys() & {"sslcert", "ssl_min_protocol_version"} or asked.get("sslnegotiation") == "direct":
        modes.append("require")
    if "require" in (asked.get("channel_binding"), asked.get("sslcertmode")):
        modes.append("require")
    return modes


def _refuse_wrong_transport(asked: dict[str, str], place: dict[str, str], example_url: str) -> None:
    """Refuse TLS on a Unix socket, and requirepeer anywhere else, both of which libpq would ignore."""
    hosts = (place.get("hostaddr") or place.get("host", "")).split(",")
    sockets = [host.startswith(("/", "@")) or (not host and sys.platform != "win32") for host in hosts]
    if any(sockets) and asked["sslmode"] in ("require", "verify-ca", "verify-full"):
        raise DatabaseError(
            "a Unix socket has no TLS. Use postgresql://USER:PASSWORD@HOST/NAME?sslmode=verify-full, "
            "or remove the TLS options from the address and the environment"
        )
    if "requirepeer" in asked and not all(sockets):
        raise DatabaseError(f"requirepeer works only on a Unix socket. Use {example_url}{_VERIFY_FULL}")


def _certificates(asked: dict[str, str], example_url: str) -> dict[str, str]:
    """Check that the named certificate files can be used, and return options for those that are not named."""
    for name in asked.keys() & _FILES:
        if asked[name] != "system" and not os.access(asked[name], os.R_OK):
            raise DatabaseError(f"{name} names {asked[name]}, which is missing or cannot be read")
    chosen = {}
    roots = asked.get("sslrootcert") or _in_home("root.crt") or "system"
    if asked.keys() & {"sslcrl", "sslcrldir"} and roots == "system":
        raise DatabaseError(f"a revocation list needs sslrootcert. Use {example_url}?sslrootcert=FILE&sslcrl=FILE")
    if "sslcrl" in asked:
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(asked["sslcrl"])
        except OSError:
            raise DatabaseError(f"sslcrl names {asked['sslcrl']}, which is not a revocation list in PEM") from None
    if roots != "system":
        chosen["sslrootcert"] = roots
    elif asked["sslmode"] == "verify-full":
        chosen["sslrootcert"] = _system_roots()
    if "sslcert" in asked and not (asked.get("sslkey") or _in_home("postgresql.key")):  # Prisma's sslcert is a root
        raise DatabaseError(
            f"sslcert needs sslkey. If it is the server's certificate, use {example_url}?sslrootcert=FILE"
        )
    if not ("sslcert" in asked or asked.get("sslcertmode") == "require" or _in_home("postgresql.crt")):
        chosen["sslcertmode"] = "disable"  # or libpq gives up TLS when the home folder is closed, as by ProtectHome
    return chosen


def _in_home(name: str) -> str | None:
    """Return the path of one of libpq's default files, or None if it is missing or its folder cannot be entered."""
    folders = [os.path.expanduser("~/.postgresql")]  # noqa: PTH111 (Path's raises for a user with no home)
    if sys.platform == "win32":
        folders.append(os.path.expandvars("%APPDATA%/postgresql"))
    return next((str(Path(folder, name)) for folder in folders if os.access(Path(folder, name), os.F_OK)), None)


def _system_roots() -> str:
    """Return an sslrootcert for the certificates that Python trusts. The driver's own OpenSSL looks elsewhere."""
    if sys.platform == "win32":
        return _exported_roots()
    paths = ssl.get_default_verify_paths()
    for variable, path in ((paths.openssl_cafile_env, paths.cafile), (paths.openssl_capath_env, paths.capath)):
        if path:
            os.environ.setdefault(variable, path)
    return "system"


@cache
def _exported_roots() -> str:
    """Copy Windows' certificate store into a file, which is all that libpq can read."""
    with tempfile.NamedTemporaryFile("w", suffix=".pem", delete=False) as file:
        file.writelines(map(ssl.DER_cert_to_PEM_cert, ssl.create_default_context().get_ca_certs(binary_form=True)))
    atexit.register(Path(file.name).unlink, missing_ok=True)
    return file.name
