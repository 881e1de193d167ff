"""What Discord holds about the application: its commands, emojis and settings."""

from typing import Any

from tools.loopback import payloads
from tools.loopback.payloads import Json
from tools.loopback.replies import Refused

GUILD_INSTALL, USER_INSTALL = "0", "1"
_ASKED = 1 << 10 | 1 << 11 | 1 << 15 | 1 << 38  # View Channel, Send Messages, Attach Files, Send Messages in Threads


def install(*scopes: str, permissions: int = 0) -> Json:
    return {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}


class Application:
    def __init__(self) -> None:
        self.commands: dict[str, Json] = {}
        self.emojis: list[Json] = []
        self.settings: Json = {  # as the README has a host leave them
            "id": payloads.APP_ID,
            "name": "bot",
            "description": "",
            "icon": None,
            "owner": payloads.user(1),
            "verify_key": "",
            "flags": 0,
            "bot_public": True,
            "bot_require_code_grant": False,
            "integration_types_config": {
                GUILD_INSTALL: install("applications.commands", "bot", permissions=_ASKED),
                USER_INSTALL: install("applications.commands"),
            },
        }

    def perform(self, method: str, path: list[str], body: Any) -> Any:
        match method, *path:
            case _, "applications", _, "commands":
                if method == "PUT":
                    self._register(body)
                return list(self.commands.values())
            case "GET", "applications", _, "emojis":
                return {"items": self.emojis}
            case "POST", "applications", _, "emojis":
                self.emojis.append({"id": payloads.snowflake(), "name": body["name"], "available": True})
                return self.emojis[-1]
            case "GET", "oauth2", "applications", "@me":
                return self.settings
            case "GET", "users", "@me":
                return payloads.user(payloads.APP_ID)
        raise Refused(404)

    def _register(self, commands: list[Json]) -> None:
        given = {"application_id": payloads.APP_ID, "version": "1"}
        self.commands = {command["name"]: {**command, **given, "id": payloads.snowflake()} for command in commands}
