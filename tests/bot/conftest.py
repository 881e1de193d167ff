import pytest

from bot.settings import Settings


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    """Work in an empty folder, with none of the bot's settings in the environment."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bot.host.runner.stop_signal", lambda: None)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
