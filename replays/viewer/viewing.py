"""A game as one visitor may watch it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from games.models import Table

from ..models import Origin, Replay, labels
from ..offload import LazySave
from ..participants import byline, credits
from .replayed import ReplayedGame


@dataclass
class Viewing:
    replayed: ReplayedGame
    title: str
    # The viewer's own page. Its frames, downloads and forks are below it.
    address: str = ""
    # The move to show when the address names none.
    opens_at: int = 0
    # While the deal is secret there is one view: this player's, or with none an onlooker's.
    secret: bool = False
    only_seat: int | None = None
    # The names for anything that leaves the site, where they aren't those on the screen.
    public_names: tuple[str, ...] = ()
    notes: Mapping[int, str] = field(default_factory=dict)
    description: str = ""
    # What to say at the last move, of something that is complete although its game goes on.
    ending: str = ""
    origin: str = Origin.PLAYED
    replay: Replay | None = None
    table: Table | None = None

    @property
    def public_address(self) -> str:
        """Where anyone can watch it, if anywhere."""
        if self.replay:
            return self.replay.get_absolute_url() if self.replay.is_watchable else ""
        return "" if self.table else self.address

    @property
    def public_save(self) -> LazySave:
        return self.replayed.lazy_save(self.public_names)

    @property
    def public_byline(self) -> str:
        return byline(self.public_names, self.replayed.roster)

    @property
    def credits(self) -> list[tuple[str, str]]:
        return [(name, told) for name, told in credits(self.replayed.setup.players, self.replayed.roster) if told]

    @property
    def labels(self) -> list[str]:
        return labels(
            self.origin, bool(self.ending or self.replayed.last_game.result), self.replayed.setup.position is not None
        )
