#!/usr/bin/env python3
"""Django's commands. The same as `stationmaster manage`."""

import sys

from stationmaster.cli import manage

if __name__ == "__main__":
    manage(sys.argv[1:])
