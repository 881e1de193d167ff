from tests.e2e.casino import button, buttons, private_words, words


async def choose(casino, panel, setting, value):
    return casino.answer(await casino.manager.select(panel, [value], custom_id=f"setting:{setting}:0"))


async def set_limits(casino, panel, low, high):
    form = await casino.manager.click(panel, label="Bet limits")
    return casino.answer(await casino.manager.submit_modal(form, {"min_bet": low, "max_bet": high}))


async def test_settings_shape_new_rounds_but_not_after_hours_or_one_in_play(casino):
    in_play = await casino.deal("T 6 8 A 4")
    panel = await casino.slash(casino.manager, "settings")
    await choose(casino, panel, "table", "casino")
    await choose(casino, panel, "soft17", "hits")
    await casino.press(casino.manager, panel, "Turn hints off")
    assert "200 to 2,000" in private_words(await set_limits(casino, panel, " 200", "2K"))
    assert "Best move" in words(await casino.press(casino.ann, in_play, "Hint"))
    assert "Won: 18 beats 17" in words(await casino.press(casino.ann, in_play, "Stand"))
    assert "200 to 2,000" in private_words(await casino.slash(casino.ann, "deal", bet="100"))
    message = await casino.deal("T 6 8 T 4", bet="1k")
    assert list(buttons(message)) == ["Hit", "Stand", "Surrender"]
    assert "turned off" in private_words(await casino.send_id(casino.ann, message, "hint:2:0"))
    late = await casino.deal("T 6 8 A", who=casino.bob, bet="max", table="after-hours")
    assert "dealer stands on soft 17" in words(late)
    assert "bet 500" in words(late)


async def test_bad_limits_change_nothing(casino):
    panel = await casino.slash(casino.manager, "settings")
    for low, high in (("0", "5"), ("10", "100,001"), ("50", "20"), ("ten", "20"), ("1.5", "20")):
        assert "1 to 100,000" in private_words(await set_limits(casino, panel, low, high))
    assert "10 to 500" in words(await casino.slash(casino.manager, "settings"))


async def test_private_rounds(casino):
    public = await casino.deal("A T K 9")
    await casino.press(casino.manager, await casino.slash(casino.manager, "settings"), "Make private")
    assert not public.ephemeral
    assert (await casino.press(casino.ann, public, "Deal again")).ephemeral
    assert (await casino.slash(casino.bob, "deal")).ephemeral


async def test_a_new_turn_time_starts_with_the_next_round(casino):
    table = await casino.slash(casino.ann, "table")
    await casino.env.advance_time(2)
    casino.stack("2 T 3 9 4", "T T 8 9")
    await casino.press(casino.ann, table, "10", "Place Bet", "Deal now")
    await choose(casino, await casino.slash(casino.manager, "settings"), "turn", "15")
    await casino.press(casino.ann, table, "Hit")
    await casino.env.advance_time(25)
    await casino.press(casino.ann, table, "Stand", "Same bet", "Deal now")
    await casino.env.advance_time(16)
    assert "timed out" in words(table)


async def test_every_control_needs_manage_server(casino):
    panel = await casino.slash(casino.manager, "settings")
    public = await casino.deal("A T K 9")
    for label in ("Make private", "Bet limits"):
        assert "Manage Server" in private_words(await casino.send_id(casino.ann, public, button(panel, label)))
    assert "don't know" in words(await casino.send_id(casino.manager, panel, "setting:turn:0", values=["1"]))
    assert "settings" not in casino.ann.available_commands(casino.channel)
