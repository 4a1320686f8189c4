"""Playing a save out with bots, for programs that use the lab."""

from stationmaster.bots.self_play import play_out

__all__ = ["play_out"]
