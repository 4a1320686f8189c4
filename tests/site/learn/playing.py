"""Playing a lesson, or at a stored table, without a socket."""

import re

from games.lobby import lobbies
from games.play import agreements, live, write_path
from stationmaster.engine.moves import Move, read_move
from stationmaster.engine.play import legal_moves
from stationmaster.site.learn.coach import advise, as_clicked
from stationmaster.site.learn.lessons import course
from tests.support import boards


class Learner(boards.Table):
    def __init__(self, slug):
        self.lesson = course()[slug]
        super().__init__(self.lesson.save)

    @property
    def advice(self):
        return advise(self.lesson, self.game, self.events)

    @property
    def verdict(self):
        return self.lesson.judge(self.game, self.events)

    def click(self, move):
        moves = as_clicked(self.game, move)
        assert moves, f"{move} is refused"
        for one in moves:
            self.make(one)
        return self

    def follow(self, steps):
        for _ in range(steps):
            self.click(self.advice.step.move)
        return self


def ruling(fine):
    """The Superintendent is asked about Train 10, which has room to follow Train 8."""
    trains = [boards.train("8", mainline=1, left=2), boards.train("10", at=(0, 0))]
    return boards.board(settings={"denialFine": fine}, mainline=["plains", "curves"], trains=trains).pass_turn()


def key_in(address):
    return address.strip("/").rpartition("/")[2]


def click(key, *moves):
    for move in moves:
        now = live.current(key)
        game = now.board.game
        write_path.submit(key, game.player, now.revision, as_clicked(game, move))


def undo(key):
    agreements.undo(key, 0, live.current(key).revision)


def pass_to_the_end(key):
    while not (game := live.current(key).board.game).result:
        shed = [move for move in legal_moves(game) if move.type == "card.discard"]
        ways = [Move("draw.end"), *shed, *legal_moves(game)]
        click(key, next(move for move in ways if as_clicked(game, move)))


def table_from(user, board):
    """A stored game that has reached a test board."""
    save = board.save
    table = lobbies.open_table(user, 1, save.settings, position=save.position, seed=save.seed)
    click(table.key, *(read_move(move, save.rules) for move in save.moves))
    return table


def words_of(response):
    assert response.status_code == 200
    return " ".join(re.sub(r"<[^>]*>", "", response.content.decode()).split())
