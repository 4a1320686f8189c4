"""A game as one visitor may watch it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from games.models import Table
from stationmaster.engine.saves import Save

from .models import Origin, Replay
from .reels import Reel


@dataclass
class Show:
    reel: Reel
    title: str
    # The viewer's own page. Its frames, downloads and forks are below it.
    address: str = ""
    # Set while the deal is secret: this player's view is all that there is.
    only_seat: int | None = None
    # The names for anything that leaves the site, where they aren't those on the screen.
    public_names: tuple[str, ...] = ()
    notes: Mapping[int, str] = field(default_factory=dict)
    description: str = ""
    origin: str = Origin.PLAYED
    replay: Replay | None = None
    table: Table | None = None

    @property
    def secret(self) -> bool:
        return self.only_seat is not None

    @property
    def public_save(self) -> Save:
        return self.reel.save._replace(players=self.public_names or self.reel.save.players)

    @property
    def labels(self) -> list[str]:
        flags = {
            Origin(self.origin).label: self.origin != Origin.PLAYED,
            "Unfinished": not self.reel.end.game.result,
            "From a set position": self.reel.save.position is not None,
        }
        return [label for label, applies in flags.items() if applies]
