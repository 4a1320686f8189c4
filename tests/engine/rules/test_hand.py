from stationmaster.engine.edition1 import EDITION_1
from tests.engine.dice import shuffled
from tests.support.boards import board


def drawing(deck=None, **position):
    """With `deck`, only those cards are dealt: six to a hand that the position replaces, and three to Departments."""
    settings = position.pop("settings", {}) | (
        {} if deck is None else {"deck": dict.fromkeys(EDITION_1.cards, 0) | deck}
    )
    return board(settings=settings, **position).choose("draw")


def hand(table):
    return table.position["hands"][0]


def test_one_card_may_be_drawn_from_the_top_of_the_home_office():
    table = drawing({"straight": 9, "hotel": 2, "depot": 2})
    top = shuffled("test", 0, ["straight"] * 9 + ["hotel", "depot"] * 2)[9]
    table.play("draw.deck")
    assert (hand(table), table.position["deck"]) == ([top], 3)
    assert table.code("draw.deck") == table.code("draw.department", slot=0) == "ALREADY_DRAWN"


def test_a_department_emptied_by_the_draw_is_refilled():
    table = drawing()
    before, top = table.position, table.game.deck[-1]
    after = table.play("draw.department", slot=1).position
    assert after["hands"] == [[before["departments"][1]]]
    assert (after["departments"][1], after["deck"]) == (top, before["deck"] - 1)
    assert table.code("draw.deck") == "ALREADY_DRAWN"


def test_a_card_discarded_may_be_drawn_back_and_uncovers_the_one_beneath():
    table = drawing(hand=["hotel", "depot"])
    before = table.position
    assert table.play("card.discard", card="hotel", slot=2).position["departments"][2] == "hotel"
    after = table.play("draw.department", slot=2).position
    assert hand(table) == ["depot", "hotel"]
    assert (after["departments"], after["deck"]) == (before["departments"], before["deck"])


def test_the_copy_held_longest_goes_first():
    table = drawing(hand=["straight", "hotel", "straight", "depot", "straight"])
    assert hand(table.play("card.discard", card="straight", slot=0)) == ["hotel", "straight", "depot", "straight"]
    assert hand(table.play_card("straight", at=(3, 0))) == ["hotel", "depot", "straight"]


def test_every_department_is_listed_once_for_each_kind_of_card():
    assert [move["slot"] for move in drawing(hand=["hotel", "hotel"]).legal("card.discard")] == [0, 1, 2]


def test_a_card_must_be_held():
    table = drawing()
    assert table.code("card.discard", card="hotel", slot=0) == table.card_code("station") == "NOT_IN_HAND"


def test_the_turn_cannot_end_with_more_than_three_cards():
    assert drawing(hand=["hotel"] * 3).code("draw.end") is None
    assert drawing(hand=["hotel"] * 4).code("draw.end") == "HAND_LIMIT"


def test_red_flags_raise_the_limit_to_four_however_many_are_held():
    assert drawing(hand=["hotel"] * 3 + ["redFlags"]).code("draw.end") is None
    assert drawing(hand=["hotel"] * 3 + ["redFlags"] * 2).code("draw.end") == "HAND_LIMIT"


def test_trains_that_are_never_discarded_each_have_their_own_sentence():
    table = drawing(hand=["extra13", "train1"], settings={"discardTimetabled": False})
    moves = [{"card": key, "slot": 0} for key in ("extra13", "train1")]
    assert [table.code("card.discard", **move) for move in moves] == ["TRAINS_ARE_NEVER_DISCARDED"] * 2
    assert len({table.refusal("card.discard", **move).sentence for move in moves}) == 2


def test_a_timetabled_train_may_be_discarded_by_default():
    assert drawing(hand=["train1"]).code("card.discard", card="train1", slot=0) is None


def test_cards_stay_in_hand_across_days():
    table = drawing(hand=["hotel"], stage=12).pass_stages()
    assert (table.position["day"], hand(table)) == (2, ["hotel"])


def test_an_empty_home_office_is_remade_from_salvage_and_buried_department_cards():
    table = drawing({"straight": 9}, hand=["station", "hotel", "pipeline", "orchards"]).play_card("station")
    for key in ("hotel", "pipeline", "orchards"):
        table.play("card.discard", card=key, slot=0)
    assert table.position["deck"] == 0
    order = shuffled("test", 1, ["station", "straight", "hotel", "pipeline"])
    for count in range(1, 4):
        assert hand(table.play("draw.deck")) == order[:count]
        table.pass_turn().choose("draw")
    assert table.position["departments"] == ["orchards", "straight", "straight"]


def test_a_refill_reshuffles_after_the_departments_card_is_taken():
    table = drawing({"straight": 9}, hand=["station"]).play_card("station").play("draw.department", slot=0)
    assert (hand(table), table.position["departments"]) == (["straight"], ["station", "straight", "straight"])


def test_with_no_card_to_be_had_a_draw_is_refused_and_a_department_stays_empty():
    table = drawing({"straight": 9})
    assert table.code("draw.deck") == "NOTHING_TO_DRAW"
    table.play("draw.department", slot=0).pass_turn().choose("draw")
    assert table.position["departments"] == [None, "straight", "straight"]
    assert table.code("draw.department", slot=0) == "NOTHING_TO_DRAW"


def test_a_reshuffle_with_no_cards_is_not_counted():
    cards = ["hotel", "pipeline", "orchards", "teamTrack", "coalPile", "tankFarm"]
    table = drawing({"straight": 9}, hand=cards).play("draw.department", slot=0)
    for key in [*cards, "straight"]:
        table.play("card.discard", card=key, slot=0)
    table.pass_turn().choose("draw").play("draw.deck")
    assert [*hand(table), *reversed(table.game.deck)] == shuffled("test", 1, cards)


def test_nothing_is_reshuffled_while_the_home_office_has_a_card():
    table = drawing({"straight": 10}, hand=["station"]).play_card("station").play("draw.deck")
    assert (hand(table), table.position["deck"], table.game.salvage) == (["straight"], 0, ("station",))
