"""A game as one visitor may watch it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from games.models import Table
from stationmaster.engine.saves import Save

from .models import Origin, Replay, labels
from .reels import Reel


@dataclass
class Show:
    reel: Reel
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
    origin: str = Origin.PLAYED
    replay: Replay | None = None
    table: Table | None = None

    @property
    def public_save(self) -> Save:
        return self.reel.save._replace(players=self.public_names or self.reel.save.players)

    @property
    def labels(self) -> list[str]:
        return labels(self.origin, bool(self.reel.end.game.result), self.reel.save.position is not None)
