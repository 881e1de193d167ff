from bot.host.doctor.gallery import INVOKER, MANAGER, PLAYER, SERVER, Gallery
from cogs.solo import service as solo
from cogs.solo.samples import finish
from cogs.solo.screens.picker import picker_screen
from cogs.solo.screens.round import round_screen
from cogs.tournaments.screens import manage, standings
from cogs.tournaments.service import ending, managing, overviews
from cogs.tournaments.service.rules import MIN_BET


async def show_all(gallery: Gallery) -> None:
    draft = managing.TournamentDraft(hands=managing.FEWEST_HANDS)
    gallery.show(manage.draft_screen, draft, 1)
    tournament, _ = await gallery.write(managing.open_new, MANAGER, 1, draft)
    for number, name in enumerate(("Ann", "Bob", "Cat")):
        entrant = INVOKER._replace(player_id=PLAYER + number, name=name)
        picker, _ = await gallery.write(managing.enter, entrant, tournament.id, 1)
        assert isinstance(picker, solo.Picker)
        for ticket in range(SERVER + 1, SERVER + 1 + tournament.hands):
            dealt = await gallery.write(solo.place, entrant, ticket, picker.choice, MIN_BET, tournament.id)
            last_hand = await finish(gallery, dealt)
        if entrant.player_id == tournament.opener_id:
            gallery.show(picker_screen, picker)
            gallery.show(round_screen, last_hand, gallery.faces)
    gallery.show(standings.standings_screen, await gallery.read(overviews.overview, tournament.id))
    gallery.show(manage.listing_screen, await gallery.read(overviews.listing, INVOKER))
    panel = await gallery.read(managing.panel, MANAGER, tournament.id)
    gallery.show(manage.panel_screen, panel)
    for action in (manage.TournamentControl.CANCEL, manage.TournamentControl.END, manage.TournamentControl.VOID):
        gallery.show(manage.question_screen, panel, action)
        gallery.show(manage.done_screen, action)
    await gallery.write(managing.end_early, MANAGER, tournament.id)
    await ending.settle(gallery.database, gallery.worker, tournament.id)
    gallery.show(standings.result_screen, await gallery.read(overviews.overview, tournament.id))
    gallery.show(standings.own_hands_screen, await gallery.read(overviews.own_hands, tournament.id, PLAYER))
