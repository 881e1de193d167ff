from blackjack.rules import CLASSIC
from blackjack.training.grading import decide
from bot.host.doctor.gallery import PLAYER, Gallery
from bot.play import gameplay
from cogs.coach import service
from cogs.coach.screens import chart, hints, indices, review
from cogs.solo.samples import deal, finish


async def show_all(gallery: Gallery) -> None:
    dealt = await deal(gallery)
    gallery.show(hints.hint_screen, decide(dealt.view, 0), gallery.faces, hinted=True, play_id="play")
    await finish(gallery, dealt)
    reviewed = service.review(*await gallery.read(gameplay.finished_seat, PLAYER, dealt.round_id))
    gallery.show(review.review_screen, reviewed, 0, gallery.faces)
    gallery.show(chart.chart_screen, CLASSIC)
    gallery.show(chart.print_screen, CLASSIC)
    gallery.show(chart.chart_words_screen, CLASSIC)
    gallery.show(indices.indices_screen, CLASSIC)
