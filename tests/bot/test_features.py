"""The feature that docs/architecture.md walks through works as it is written there, with no other file touched."""

import re
import sys
from pathlib import Path

import pytest

import cogs
from bot import features
from bot.host.doctor.gallery import all_samples
from tests.e2e.casino import private_words

PAGE = Path(__file__).parents[2] / "docs/architecture.md"


@pytest.fixture(autouse=True)
def streak_feature(tmp_path, monkeypatch):
    (tmp_path / "streak").mkdir()
    for name, source in re.findall(r"```python\n# cogs/(\S+)\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL):
        (tmp_path / name).write_text(source, "utf-8")
    monkeypatch.setattr(cogs, "__path__", [*cogs.__path__, str(tmp_path)])
    features.modules.cache_clear()
    yield
    features.modules.cache_clear()
    for name in [name for name in sys.modules if name.startswith("cogs.streak")]:
        del sys.modules[name]


async def test_its_command_refusal_and_button_work(casino):
    assert "no rounds" in private_words(await casino.slash(casino.ann, "streak"))
    await casino.deal("T 9 T 8", "Stand")
    message = await casino.slash(casino.ann, "streak")
    assert "Best winning streak: 1" in private_words(message)
    await casino.deal("T 9 T 8", "Stand")
    assert "Best winning streak: 2" in private_words(await casino.press(casino.ann, message, "Refresh"))


async def test_its_screen_is_in_the_gallery():
    assert "streak.streak_screen" in [sample.name for sample in await all_samples()]
