"""What the recorder plays. Each scene leaves something open, yields while the bot is restarted, and then finishes it.

A scene returns before it yields if the release lacks its feature. The presses after the yield are sent again by the
tests, so they must not depend on new random numbers: at most one deal for each player or table (its seed is stored
already), one answer for each question, and no press on a tournament that is opened then.
"""

from tests.release.driver import STAND
from tools.loopback.server import until
from tools.players import waited_for

_MOVES = ("hit", "stand", "double", "split", "surrender", "insure", "decline")
_HANDS = 5
_LONG_HISTORY = 205  # rounds, a few more than the first transaction of a deletion removes


def _choices(driver, command, option):
    options = driver.discord.rest.application.commands[command]["options"]
    return [choice["value"] for each in options if each["name"] == option for choice in each["choices"]]


def _has(driver, command):
    return command in driver.discord.rest.application.commands


async def _player_of(driver, rounds):
    user = driver.user()
    for _ in range(rounds):
        await driver.finish(user, await user.slash("deal", bet=10))
    return user


async def _solo_offering(driver, move, user=None, table="casino"):
    user = user or driver.user()
    while not driver.offered(message := await user.slash("deal", bet=10, table=table), "move:", f":{move}"):
        await driver.finish(user, message)
    return user, message


async def _table_offering(driver, channel, move):
    users = [driver.user(channel=channel) for _ in range(2)]
    table = await users[0].slash("table", rules="casino")
    while True:
        for user in users:
            await driver.bet(user, table)
        await driver.press(users[0], table, "tbet:", ":deal:0")
        if driver.offered(table, "tmove:", f":{move}"):
            return users, table
        await driver.finish(users[0], table)


async def _answer(driver, user, message, times):
    for _ in range(times):
        await driver.press(user, message, ("daily:", "train:"), STAND)


async def _save_rules(driver, user, owner):
    panel = await driver.press(user, await user.slash("rules"), "customise:")
    for rule, value in (("decks", "2"), ("blackjack_pays", "6:5")):
        await driver.press(user, panel, "customise:", f":{rule}", values=[value])
    return await driver.press(user, panel, "saverules:", f":{owner}")


async def solo_rounds(driver, release):
    solos = {move: await _solo_offering(driver, move) for move in _MOVES}
    await driver.press(*solos["stand"], "hint:")
    yield
    await driver.press(*solos["hit"], "hint:")
    for move, (user, message) in solos.items():
        await driver.press(user, message, "move:", (f":{move}", f":{move}:1"))  # the second is under a hint
        await driver.finish(user, message)
    user, message = solos["decline"]
    round_id = next(iter(driver.offered(message, "review:"))).split(":")[1]
    review = await driver.press(user, message, "review:")
    await driver.press(user, review, "verify:")
    await driver.send(user, review, f"reviewpage:{round_id}:0:back")  # offered only after several decisions
    await driver.play_hands(user, message, 1)
    user, message = solos["surrender"]
    for start in ("change:", "pick:"):
        await driver.press(user, message, start)
    await driver.play_hands(user, message, 1)


async def account(driver, release):
    regular, resetter, leaver = [await _player_of(driver, rounds) for rounds in (6, 1, 1)]
    fair = await regular.slash("fair", phrase="lück")
    await driver.finish(regular, await regular.slash("deal", bet=10))
    history, stats = await regular.slash("history"), await regular.slash("stats")
    balance, privacy = await resetter.slash("balance"), await leaver.slash("privacy")
    yield
    await driver.press(regular, history, "history:")
    await driver.press(regular, fair, "clearphrase")
    await driver.press_each(regular, stats, "sharestats")
    for answer in ("cancel", "reset:"):
        question = await driver.send(resetter, balance, "askreset:0")  # offered only with a refusal
        await driver.press(resetter, question, answer)
    for start in ("export:", "askerase", "erase:"):
        await driver.press(leaver, privacy, start)


async def looks_and_breaks(driver, release):
    if not _has(driver, "break"):
        return
    user = await _player_of(driver, 1)
    cards, chart, stats, rest = [await user.slash(name) for name in ("cards", "chart", "stats", "break")]
    yield
    await driver.press_each(user, cards, "look:")
    await driver.press(user, chart, "chartwords:")
    await driver.press(user, stats, "badges")
    for start in ("askbreak:", "break:"):
        await driver.press(user, rest, start)


async def refill(driver, release):
    if "refill" not in release.actions:
        return
    user = driver.user()
    while not driver.offered(message := await user.slash("deal", bet="max"), "refill:"):
        if driver.offered(await driver.finish(user, message), "refill:"):
            break
    yield
    await driver.press(user, message, "refill:")


async def practice(driver, release):
    drills = []
    for topic in _choices(driver, "train", "topic"):
        user = driver.user()
        await _answer(driver, user, await user.slash("train", topic="hard" if topic == "mistakes" else topic), 8)
        drills.append((user, await user.slash("train", topic=topic)))
    finisher, user = driver.user(), driver.user()
    await _answer(driver, finisher, await finisher.slash("daily"), 10)
    await _answer(driver, user, daily := await user.slash("daily"), 5)
    yield
    if "startdaily" in release.actions:
        await driver.send(user, daily, "startdaily")  # offered only after midnight
    await _answer(driver, user, daily, 5)
    await driver.press(user, daily, "share:")
    for user, drill in drills:
        await _answer(driver, user, drill, 1)


async def course(driver, release):
    if "carryon" not in release.actions:
        return

    async def after(*starts):
        user = driver.user()
        message = await user.slash("train")
        for start in ("enrol:", *starts):
            await driver.press(user, message, start)
        return user, message

    waiting = [(*await after("carryon"), start) for start in ("startlesson:", "testout:")]
    waiting.append((*await after("carryon", "startlesson:"), "course:"))
    waiting += [(*await after(), start) for start in ("mychartwords", "carryon")]
    chooser, chart = await after()
    yield
    for user, message, start in waiting:
        await driver.press(user, message, start)
    await driver.press(chooser, chart, "places")
    await driver.press(chooser, chart, "enrol", values=["european"])
    for custom_id in ("giveup:0", "mychart"):  # the first is offered only in the final test
        await driver.send(chooser, chart, custom_id)
    await driver.press(chooser, chart, "lessons", values=["twelve"])
    await driver.press(chooser, await driver.send(chooser, chart, "chart:casino"), "printchart:")


async def counting(driver, release):
    if not _has(driver, "count"):
        return

    async def act(user, message, start, end=""):
        if "count:say:" in start and driver.offered(message, "count:enter:"):
            await driver.fill_form(user, message, "count:enter:", answer="+1")
        else:
            await driver.press(user, message, start, end)

    async def offering(step, verb):
        user = driver.user()
        message = await user.slash("count", step=step)
        for _ in range(3 if step == 4 else 0):  # so that a shoe has been begun
            await act(user, message, ("count:bet:", "count:say:", "count:move:"))
        while not driver.offered(message, ("count:say:", "count:enter:") if verb == "say" else f"count:{verb}:"):
            await act(user, message, ("count:next:", "count:flip:", "count:bet:", "count:say:", "count:move:"))
        return user, message

    waiting = [(1, "next"), (1, "say"), (2, "say"), (4, "bet"), (4, "say"), (4, "move")]
    if 5 in _choices(driver, "count", "step"):
        waiting += [(5, "flip"), (5, "say"), (6, "say")]
    lessons = [(*await offering(step, verb), verb) for step, verb in waiting]
    indices = [await offering(3, "move") for _ in range(4)]  # enough for one to be missed
    ender, shoe = await offering(4, "end")
    plan = await ender.slash("count", step=7) if 7 in _choices(driver, "count", "step") else None
    yield
    if plan:
        for menu, value in {"rules": "casino", "depth": "85", "spread": "12", "bankroll": "10000"}.items():
            await driver.press(ender, plan, "countplan:", menu, values=[value])
        await driver.press(ender, plan, "countworth:")  # its answer follows a notice, and the next comes at once
        await until(lambda: any("100 trips" in each.text for each in driver.discord.rest.messages.values()))
        answer = await driver.press(ender, plan, "countworth:")
        for button in ("countdetails:", "countplan:"):
            await driver.press(ender, answer, button)
    for user, message, verb in lessons:
        await act(user, message, f"count:{verb}:", STAND if verb == "move" else "")
    for user, message in indices:
        await driver.send(user, message, [*driver.offered(message, "count:move:")][-1])
    for verb in ("edge", "end"):
        await driver.press(ender, shoe, f"count:{verb}:")
    user, message, _ = lessons[0]
    await driver.press(user, message, "count:menu:")
    await driver.press_each(user, message, "count:open:")


async def saved_rules(driver, release):
    if "saverules" not in release.actions:
        return
    savers = []
    for owner, table, user in (("player", "mine", driver.user()), ("server", "server", driver.user(server=1))):
        panel = await _save_rules(driver, user, owner)
        _, message = await _solo_offering(driver, "stand", user, table)
        savers.append((owner, user, panel, message))
    yield
    for _, user, _, message in savers:
        rules = await driver.press(user, message, "rules:")
        await driver.play_hands(user, await driver.finish(user, message), 1)
    await driver.press(user, rules, "customise:")
    for custom_id, menu in driver.offered(rules, "customise:").items():
        await driver.send(user, rules, custom_id, values=[menu["options"][-1]["value"]])
    for owner, user, panel, _ in savers:
        await driver.press(user, panel, "customise:", ":decks", values=["4"])
        await driver.press(user, panel, "saverules:", f":{owner}")


async def server_settings(driver, release):
    manager = driver.user(server=1)
    panel = await manager.slash("settings")
    await driver.press(manager, panel, "setting:turn:", values=["45"])
    yield
    await driver.press_each(manager, panel, "setting:")
    await driver.fill_form(manager, panel, "asklimits", min_bet="20", max_bet="2k")


async def rankings(driver, release):
    if "hide" not in release.actions:
        return
    manager, hidden, shown = [await _player_of(driver, 1) for _ in range(3)]
    board = await manager.slash("leaderboard")
    await driver.choose_member(manager, await driver.press(manager, board, "roster:"), "hide:", ":member", hidden)
    yield
    await driver.press_each(manager, board, "board:")
    await driver.press(manager, board, "board:", ":week")
    roster = await driver.press(manager, board, "roster:")
    await driver.press(manager, roster, "hide:", ":hidden", values=[str(hidden.id)])
    await driver.choose_member(manager, roster, "hide:", ":member", shown)


async def seasons(driver, release):
    """A season that has ended, and the question that would end the next. The stand-in has no roles to choose."""
    if "seasons" not in release.actions:
        return
    manager = await _player_of(driver, 1)
    panel = await driver.press(manager, await manager.slash("settings"), "seasons")
    for control in ("askseason", "newseason:", "askseason"):
        await driver.press(manager, panel, control)
    board = await manager.slash("leaderboard")
    yield
    await driver.press(manager, panel, "newseason:")
    await driver.send(manager, panel, "newseason:2", refused=True)
    channel = str(manager.place.channel_id)
    resolved = {"channels": {channel: {"id": channel, "type": 0, "name": "casino", "permissions": "3072"}}}
    await driver.press(manager, panel, "winnerchannel:menu", component_type=8, values=[channel], resolved=resolved)
    for custom_id in ("winnerchannel:off", "championrole:off", "seasonretry", "askseason", "keepseason", "seasons"):
        await driver.send(manager, panel, custom_id)
    await driver.press(manager, board, "board:", ":season")
    await driver.press(manager, board, "winners:")
    await driver.press(manager, board, "pastboard:", values=["1"])
    await driver.press(manager, board, "csv:")
    await driver.send(manager, board, "announced:season:1")


async def weekly_tournaments(driver, release):
    """Last week's, which is over and has scheduled the next, and a running one with an open hand."""
    if not _has(driver, "tournament"):
        return
    manager = driver.user()

    async def entrant(board, hands):
        user = driver.user()
        return user, await driver.play_hands(user, await driver.press(user, board, "enter:"), hands)

    async def control(message, *controls):
        for each in controls:
            message = await driver.press(manager, message, "trun:", f":{each}")
        await release.background_work_done()

    past = await manager.slash("tournament", hands=_HANDS, weekly=True)
    await entrant(past, 1)
    await control(past, "panel", "askend", "end")
    listing = await manager.slash("tournament")
    board = await manager.slash("tournament", hands=_HANDS, lasts="a day", weekly=True)
    await entrant(board, _HANDS)
    between_hands, _ = await entrant(board, _HANDS - 1)
    while True:
        in_a_hand, hand = await entrant(board, _HANDS - 1)
        if driver.offered(hand := await driver.press(in_a_hand, hand, "place:"), "move:"):
            break
    yield
    await driver.finish(in_a_hand, hand)
    await driver.play_hands(between_hands, await driver.press(between_hands, board, "enter:"), 1)
    await control(board, "panel", "once", "repeat", "askend", "back", "askend", "end")
    result = await driver.press(in_a_hand, board, "standings:")
    hands = await driver.press(in_a_hand, result, "ownhands:")
    await driver.press_each(in_a_hand, hands, "reviewhand:")
    await control(listing, "panel", "askcancel", "cancel")
    await driver.press(manager, await driver.press(manager, past, "standings:"), "rematch:")
    draft = await driver.press(manager, listing, "tdraft:")
    await driver.press_each(manager, draft, "tdraft:")
    await driver.press(manager, draft, "tdraft:rules:", values=["casino"])
    await driver.press(manager, draft, "topen:")


async def half_finished_deletion(driver, release):
    """Its player has tried the daily, and opened and entered a tournament, which all leave marks."""
    if not release.rows("SELECT name FROM sqlite_master WHERE name = 'erasures'"):
        return
    user, manager = await _player_of(driver, _LONG_HISTORY), driver.user()
    await _answer(driver, user, await user.slash("daily"), 1)
    board = await user.slash("tournament", hands=_HANDS)
    await driver.play_hands(user, await driver.press(user, board, "enter:"), 1)
    privacy = await user.slash("privacy")
    await driver.press(user, privacy, "askerase")
    release.hold_up_deletions()
    await driver.press(user, privacy, "erase:")
    yield
    await driver.press(user, board, "enter:", refused=True)
    for control in ("panel", "askcancel", "cancel"):
        board = await driver.press(manager, board, "trun:", f":{control}")
    await release.background_work_done()


async def timed_out_table(driver, release):
    users, table = await _table_offering(driver, 1, "stand")
    await until(lambda: not driver.offered(table, "tmove:"), 200)
    yield
    for user in users:
        await driver.press(user, table, "tbet:", ":same:0")
    await driver.press(users[0], table, "tbet:", ":deal:0")
    await driver.finish(users[0], table)
    if _has(driver, "help"):  # here, its Table button finds a table and so draws no new id
        await driver.press_each(users[0], await users[0].slash("help"), "try:")


async def managed_tables(driver, release):
    """One to be changed and played, from which a player has been removed, and one to be closed."""
    if "manage" not in release.actions:
        return
    opener, removed, closer = [driver.user(server=1, channel=channel) for channel in (1, 1, 2)]
    await _save_rules(driver, opener, "player")  # so that every choice of rules is open
    table, other = await opener.slash("table"), await closer.slash("table")
    panel = await driver.press(opener, table, "manage:")
    await driver.press(opener, panel, "control:", ":seats", values=["3"])
    await driver.fill_form(opener, panel, "control:", ":limits", min_bet="10", max_bet="200")
    await driver.bet(removed, table)
    await driver.choose_member(opener, panel, "control:", ":remove", removed)
    yield
    await driver.press(removed, table, "tbet:", ":chip:100", refused=True)
    await driver.press(opener, table, "hash:")
    for menu in ("rules", "soft17", "seats"):
        await driver.press_each(opener, panel, next(iter(driver.offered(panel, "control:", f":{menu}"))))
    await driver.fill_form(opener, panel, "control:", ":limits", min_bet="20", max_bet="300")
    await driver.choose_member(opener, panel, "control:", ":remove", closer)
    for ending in (":max:0", ":place:0", ":deal:0"):
        await driver.press(opener, table, "tbet:", ending)
    await driver.finish(opener, table)
    await driver.press(closer, await driver.press(closer, other, "manage:"), "control:", ":close")
    await release.background_work_done()


async def tables_in_play(driver, release):
    """At insurance, in mid-turn and at betting."""
    insurers, insurance = await _table_offering(driver, 2, "insure")
    await driver.press(insurers[0], insurance, "tmove:", ":insure")
    players, turns = await _table_offering(driver, 3, "hit")
    holder, chooser = driver.user(channel=4), driver.user(channel=4)
    betting = await holder.slash("table")
    await driver.bet(holder, betting)
    await driver.press(chooser, betting, "tbet:", ":chip:100")
    in_turn = waited_for(driver.discord.current(turns), players[0])[0]
    hint = await driver.press(in_turn, turns, "hint:")
    yield
    if "tablehint" in release.actions:  # the table's own message follows by itself
        before = driver.discord.current(turns)
        await driver.press(in_turn, hint, "tablehint:")
        await until(lambda: driver.discord.current(turns).text != before.text)
    for ending in (":clear:0", ":max:0", ":place:0", ":leave:0"):
        await driver.press(chooser, betting, "tbet:", ending)
    await driver.bet(chooser, betting)
    await driver.press(holder, betting, "tbet:", ":deal:0")
    for user, table in ((insurers[0], insurance), (players[0], turns), (holder, betting)):
        await driver.finish(user, table)


async def nights(driver, release):
    """A draft that waits for its time zone, and a night for which a player has signed up."""
    if not _has(driver, "challenge"):
        return
    manager, player = driver.user(), driver.user()
    sheet = await driver.press(manager, await manager.slash("tournament", starts="in 2 hours"), "tpost:")
    signed_up = await driver.press(player, sheet, "signup:")
    draft = await manager.slash("tournament", starts="friday 20:00", name="Friday night")
    settings = await manager.slash("settings")
    yield
    await driver.press(player, signed_up, "withdraw:")
    await driver.press(manager, sheet, "signup:")
    await driver.press(manager, await driver.press(manager, sheet, "trun:"), "tcsv:")
    await driver.press(manager, draft, "tzone:", ":menu", values=["Europe/Berlin"])
    await driver.press(manager, draft, "tzone:", ":again")
    await driver.fill_form(manager, draft, "tzone:", ":other", zone="Tokyo")
    await driver.fill_form(manager, draft, "taskstart:", starts="in 3 hours", name="Late night")
    await driver.press(manager, draft, "tpost:")
    await driver.press(manager, settings, "zone:", ":ask")
    await driver.press(manager, settings, "zone:", ":menu", values=["Europe/Paris"])


async def duels(driver, release):
    """A duel that one player has finished, and a challenge that has no answer. A duel's seed is stored at its start."""
    if not _has(driver, "challenge"):
        return
    challenger, friend, other = driver.user(), driver.user(), driver.user()
    duel, unanswered = [await challenger.slash("challenge", friend=each.id) for each in (friend, other)]
    await driver.play_hands(challenger, await driver.press(challenger, duel, "duelplay:"), 10)
    await driver.press(friend, duel, "duelplay:")
    listing = await other.slash("challenge")
    own = await challenger.slash("challenge")
    yield
    await driver.press(other, unanswered, "dueldecline:")
    await driver.press(other, await driver.press(other, listing, "noduels:"), "noduels:")
    last = await driver.play_hands(friend, await driver.press(friend, duel, "duelplay:"), 10)
    result = await driver.press(friend, last, "duelresult:")
    await driver.press_each(challenger, own, "duel:")
    await driver.press(friend, result, "duelhands:")
    await driver.press(friend, result, "duelagain:")


# They are finished in reverse, so the tables, whose clocks run, are the last to be opened and the first to be finished.
SCENES = (
    server_settings,
    saved_rules,
    solo_rounds,
    account,
    looks_and_breaks,
    refill,
    practice,
    course,
    counting,
    rankings,
    seasons,
    weekly_tournaments,
    nights,
    duels,
    half_finished_deletion,
    timed_out_table,
    managed_tables,
    tables_in_play,
)
