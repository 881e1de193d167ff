from dataclasses import replace

from blackjack.counting.practice_shoe import ShoeView
from bot.host.doctor.gallery import INVOKER, PLAYER, Gallery
from bot.ui import components as ui
from cogs.counting import service, worth
from cogs.counting.screens import drills, report, shoe, tray
from cogs.counting.screens.worth import details_screen, outlook_screen, plan_screen, waiting_screen
from db.counting import Step


async def show_all(gallery: Gallery) -> None:
    database, worker = gallery.database, gallery.worker
    menu = await service.start(database, worker, INVOKER, None, None)
    assert isinstance(menu, dict)
    gallery.show(drills.menu_screen, menu)
    for step in [step for step in Step if step is not Step.WORTH]:
        lesson = await service.start(database, worker, INVOKER, step, None)
        assert isinstance(lesson, service.Lesson)
        gallery.show(drills.lesson_screen, lesson, gallery.faces)
        token = lesson.state.token
    edge = await service.edge(database, worker, PLAYER, token)
    dealt = await service.press(database, worker, PLAYER, service.CountAction.BET, token, "1")
    assert edge and isinstance(dealt, service.Lesson) and isinstance(dealt.exercise, ShoeView)
    gallery.show(shoe.edge_screen, edge)
    gallery.show(shoe.shoe_screen, dealt, dealt.exercise, gallery.faces)
    gallery.show(shoe.shoe_screen, dealt, replace(dealt.exercise, by_eye=True), gallery.faces)
    gallery.show(tray.tray_screen, ui.screen, 6, 130)
    gallery.show(report.report_screen, dealt, dealt.exercise, gallery.faces)
    plan = worth.Plan(dealt.state.rules, depth=85, spread=16)  # which wins by enough for a short run to show it
    outlook = worth.outlook_of(plan, await worker.run(PLAYER, worth.simulate, plan.rules, plan.depth, 500_000))
    gallery.show(plan_screen, plan)
    gallery.show(waiting_screen)
    gallery.show(outlook_screen, outlook, worth.trips_of(outlook, seed=0))
    gallery.show(details_screen, outlook)
