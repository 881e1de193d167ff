import re

from bot.play import grader
from db import grades
from tests.e2e.casino import button, buttons, private_words, words
from tools.loopback.message import walk


async def customised(casino, who, **rules):
    panel = await casino.press(who, await casino.slash(who, "rules"), "Customise")
    for field, value in rules.items():
        await casino.choose(who, panel, f":{field}", value)
    return panel


async def ranked_on(casino, who):
    """How many rounds' results, and how many decisions, count for a ranking."""
    await grader.catch_up(casino.database, casino.env.bot.workers.grading, who.id)
    net = await casino.database.read(lambda tx: tx.value("SELECT SUM(net) FROM standings WHERE player_id = $1", who.id))
    return (net or 0) // 1000, len((await casino.database.read(grades.report_card, who.id)).losses)


async def test_the_panel_shows_the_edge_and_how_the_last_change_moved_it(casino):
    panel = await customised(casino, casino.ann)
    assert "House edge 0.157%" in private_words(panel)
    await casino.choose(casino.ann, panel, ":blackjack_pays", "6:5")
    assert re.search(r"House edge 1\.516%\nThat change adds 1\.360 points.*\n-# Custom · unranked", words(panel))
    await casino.choose(casino.ann, panel, ":blackjack_pays", "3:2")
    assert re.search("takes off 1.360 points.*\n-# Classic · counts", words(panel))
    await casino.choose(casino.ann, panel, ":max_hands", "1")
    assert "resplit_aces" not in str(panel.components)


async def test_ones_own_table_is_offered_everywhere_and_is_unranked(casino):
    ann = casino.ann
    assert "not saved a table" in private_words(await casino.slash(ann, "deal", table="mine"))
    await casino.press(ann, await customised(casino, ann, decks="2", surrender="True"), "Save as mine")
    await casino.restart()
    message = await casino.deal("T 9 T 9", table="mine")
    assert ("unranked" in words(message), "Surrender" in buttons(message)) == (True, True)
    casino.stack("T 9 T 9")
    assert "unranked" in words(await casino.press(ann, message, "Stand", "Deal again", "Stand"))
    assert await ranked_on(casino, ann) == (0, 0)
    assert "2 decks" in words(await casino.slash(ann, "rules", table="mine"))
    assert "unranked" in words(await casino.slash(ann, "table", rules="mine"))
    await casino.deal("T 9 T 9", "Stand")
    assert await ranked_on(casino, ann) == (1, 1)


async def test_a_manager_s_table_is_the_server_s_default_and_is_ranked_there(casino):
    assert "No table has been saved" in private_words(await casino.slash(casino.ann, "deal", table="server"))
    panel = await customised(casino, casino.manager, decks="8", hit_soft_17="True")
    own = await customised(casino, casino.ann, decks="8")
    assert "Save for server" not in buttons(own)
    assert "Only members" in private_words(await casino.send_id(casino.ann, own, button(panel, "Save for server")))
    await casino.press(casino.manager, panel, "Save for server")
    assert "Custom · dealer hits soft 17\n" in words(await casino.deal("T 9 T 9", "Stand"))
    await casino.press(casino.ann, own, "Save as mine")
    await casino.deal("T 9 T 9", "Stand", table="mine")
    assert await ranked_on(casino, casino.ann) == (2, 2)
    assert "unranked" in words(casino.answer(await casino.ann.user.slash("deal", table="mine")))


async def test_an_open_table_says_at_once_that_the_server_no_longer_ranks_it(casino):
    panel = await customised(casino, casino.manager, decks="8")
    await casino.press(casino.manager, panel, "Save for server")
    table = await casino.slash(casino.ann, "table")
    assert "unranked" not in words(table)
    await casino.choose(casino.manager, panel, ":decks", "4")
    await casino.press(casino.manager, panel, "Save for server")
    assert "unranked" in words(table)


def decks_chosen(panel):
    [menu] = [node for node in walk(panel.components) if node.get("custom_id", "").endswith(":decks")]
    return next(option["value"] for option in menu["options"] if option.get("default"))


async def test_the_panel_has_a_title_and_no_menu_is_far_from_the_edge(casino):
    panel = await customised(casino, casino.ann, decks="2")
    assert words(panel).startswith("## Customise a table\n### House edge")
    parts = [node for node in walk(panel.components) if "options" in node or "House edge" in node.get("content", "")]
    assert "".join("m" if "options" in node else "E" for node in parts) == "EmmmmEmmmmEmmmE"


async def test_the_panel_opens_on_the_saved_table(casino):
    ann = casino.ann
    await casino.press(ann, await customised(casino, ann, decks="2"), "Save as mine")
    panel = await customised(casino, ann, surrender="True")
    assert decks_chosen(panel) == "2"
    assert "This is your saved table" in words(await casino.press(ann, panel, "Open mine"))
    from_an_old_message = await casino.send_id(ann, await casino.slash(ann, "rules"), "customise:classic")
    assert decks_chosen(from_an_old_message) == "2"


async def test_a_named_table_opens_as_it_is_and_says_what_saving_would_replace(casino):
    ann = casino.ann
    await casino.press(ann, await customised(casino, ann, decks="2"), "Save as mine")
    panel = await casino.press(ann, await casino.slash(ann, "rules", table="casino"), "Customise")
    assert decks_chosen(panel) == "6"
    assert "replaces your saved table: Custom · 2 decks" in words(panel)
    await casino.press(ann, panel, "Save as mine", "Restore old table")
    assert "2 decks" in words(await casino.slash(ann, "rules", table="mine"))


async def test_a_manager_can_open_either_saved_table(casino):
    manager = casino.manager
    await casino.press(manager, await customised(casino, manager, decks="8"), "Save for server")
    await casino.press(manager, await customised(casino, manager, decks="2"), "Save as mine")
    panel = await customised(casino, manager)
    assert (decks_chosen(panel), "This is the server's saved table" in words(panel)) == ("8", True)
    panel = await casino.press(manager, panel, "Open mine")
    assert (decks_chosen(panel), "replaces the server's saved table: Custom · 8 decks" in words(panel)) == ("2", True)
    assert decks_chosen(await casino.press(manager, panel, "Open server's")) == "8"
    assert "Open server's" not in buttons(await customised(casino, casino.ann, decks="4"))
