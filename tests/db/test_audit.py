import pytest

from db.audit import audit


@pytest.mark.parametrize(
    ("tampering", "problem"),
    [
        ("UPDATE players SET balance = balance + 1 WHERE id = 1", "player 1: the balance differs from the ledger"),
        ("UPDATE players SET net = net + 10 WHERE id = 1", "starting chips plus the net"),
        ("UPDATE players SET rounds = 0 WHERE id = 1", "statistics differ"),
        ("UPDATE players SET open_round = NULL WHERE id = 1", "not their open stake"),
        ("UPDATE players SET open_round = 2 WHERE id = 4", "open round is over"),
        ("DELETE FROM shared_tables", "table holds no stake"),
        ("UPDATE table_bets SET amount = amount + 10 WHERE placed > 0", "held chips differ"),
        ("UPDATE standings SET net = net + 10", f"player {2**64 - 1}: a server's ranking"),
        ("DELETE FROM rounds WHERE id = 2", "no wallet or no seat"),
        ("DELETE FROM seats WHERE round_id = 2", "1 rounds have no seat"),
        ("DELETE FROM players WHERE id = 3", "no wallet or no seat"),
        ("UPDATE ledger SET amount = amount - 10 WHERE ref = 2 AND kind = 'stake'", "round 2: seat 1's ledger entries"),
        ("UPDATE seats SET outcome = '[0,0]' WHERE round_id = 2", "round 2: seat 1's stored outcome"),
        ("UPDATE rounds SET dealer = 'As As' WHERE id = 2", "round 2: the stored step or dealer"),
        ("UPDATE rounds SET phrase = 'another' WHERE id = 2", "round 2"),
        ("UPDATE seats SET moves = 'stand stand stand' WHERE round_id = 2", "round 2: it does not replay"),
        ("UPDATE seats SET moves = 'garbage' WHERE round_id = 2", "round 2: it does not replay"),
    ],
)
async def test_each_kind_of_damage_is_found(filled, tampering, problem):
    assert (await audit(filled)).problems == []
    await filled.write(lambda tx: tx.run(tampering))
    assert problem in "\n".join((await audit(filled)).problems)
