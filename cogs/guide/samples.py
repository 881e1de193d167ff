from blackjack.rules import CASINO, CLASSIC
from blackjack.solver.strategy import house_edge
from bot.host.doctor.gallery import Gallery
from cogs.guide.screens.customise import RulesDraft, customise_screen
from cogs.guide.screens.help import help_screen
from cogs.guide.screens.rules import rules_screen
from cogs.guide.service import Owner


async def show_all(gallery: Gallery) -> None:
    gallery.show(help_screen, in_server=True)
    gallery.show(rules_screen, CLASSIC, gallery.faces)
    draft = RulesDraft(
        CASINO, house_edge(CASINO), house_edge(CLASSIC), ranked=True, manager=True, saved={Owner.PLAYER: CLASSIC}
    )
    gallery.show(customise_screen, draft)
