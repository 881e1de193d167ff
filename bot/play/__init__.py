"""The use cases that features share: dealing, moving and settling a stored round. They know nothing of Discord."""

from bot.play.invoker import Invoker
from bot.play.message_ref import MessageRef
from bot.play.refusals import Refusal

__all__ = ["Invoker", "MessageRef", "Refusal"]
