"""The host's settings, from the environment or .env. Each is documented in .env.example."""

import re
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


class SettingsError(Exception):
    pass


def _shard_ids(value: object) -> object:
    if not isinstance(value, str):
        return value
    ids: set[int] = set()
    for part in re.split(r"[\s,;]+", re.sub(r"\s*-\s*", "-", value.strip("[] ,"))):
        if not (found := re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", part)) or int(found[2] or part) < int(
            found[1]
        ):
            raise ValueError("write shard numbers such as 0,1,2 or 0-3")
        ids.update(range(int(found[1]), int(found[2] or part) + 1))
    return sorted(ids)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore", str_strip_whitespace=True
    )

    discord_token: SecretStr = SecretStr("")
    database_url: str = Field("sqlite:///blackjack.db", repr=False)
    rate_limit: int = Field(60, ge=0)
    shard_count: int | None = Field(None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode, BeforeValidator(_shard_ids)] = None
    metrics_port: int | None = Field(None, ge=1, le=65_535)
    metrics_host: str = "127.0.0.1"
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(lambda level: level.strip().upper())
    ] = "INFO"

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids and max(self.shard_ids) >= (self.shard_count or 0):
            raise ValueError("SHARD_IDS needs a SHARD_COUNT that is higher than every shard in it")
        return self


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as invalid:
        # Built by hand because pydantic's own text quotes the input, which may hold the token.
        problems = [
            "".join(f"{name}: ".upper() for name in problem["loc"][:1]) + problem["msg"].removeprefix("Value error, ")
            for problem in invalid.errors()
        ]
        raise SettingsError(f"{'; '.join(problems)}. Fix it in .env or the environment (see .env.example).") from None
    except UnicodeDecodeError:
        raise SettingsError(".env is not UTF-8 text. Save it again as UTF-8.") from None
