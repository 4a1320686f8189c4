"""The odds of a floor, for programs that use the lab. Run as a module, it measures every named game type afresh."""

from stationmaster.bots.odds import known_odds, measure_odds, write_data

__all__ = ["known_odds", "measure_odds"]

if __name__ == "__main__":
    write_data()
