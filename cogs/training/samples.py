from contextlib import closing

from blackjack.rules import CASINO
from bot.host.doctor.gallery import INVOKER, PLAYER, Gallery
from bot.workers import Workers
from cogs.training.screens import drills as drill_screens
from cogs.training.screens import overview, places, results, sitting
from cogs.training.service import course, drills


async def show_all(gallery: Gallery) -> None:
    database, faces = gallery.database, gallery.faces
    gallery.show(drill_screens.drill_screen, await gallery.write(drills.start, INVOKER, drills.Topic.HARD), faces)
    gallery.show(places.places_screen, await gallery.read(course.places, INVOKER))
    with closing(Workers()) as workers:
        await course.choose_rules(database, workers, INVOKER, CASINO.name)
        progress = await course.carry_on(database, workers, PLAYER)
    gallery.show(overview.overview_screen, progress)
    gallery.show(overview.overview_words_screen, progress)
    gallery.show(sitting.sitting_screen, progress, faces)
    begun = progress.learner.enrolment.sitting
    assert begun
    gallery.show(results.summary_screen, progress, begun, [])
    gallery.show(results.final_result_screen, progress.learner, begun)
