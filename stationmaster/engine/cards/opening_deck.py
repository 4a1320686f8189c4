"""The deck that goes with a dealt opening: the cards that a district at work can use."""

# The groups that it thins. Track, Offices and cards for opponents are otherwise dealt as usual.
THINNED = ("industry", "modifier", "train", "enhancement", "mainline", "maneuver")
# One copy of each alone, and `SHARED_COPIES` of all but the trains at a larger table.
CARDS = (
    "station", "mineTipple", "refinery", "packingSheds", "waitingArea", "forklifts", "expressAgency", "teamTrack",
    "truckDock", "iceHouse", "orchards", "prepPlant", "coalConveyor", "coalPile", "tankFarm", "flyingSwitch",
    "smallYard", "train3", "train4", "extra15", "extra20", "extra21",
)  # fmt: skip
SHARED_COPIES = 3
