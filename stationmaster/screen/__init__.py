"""The table's panels, as HTML. They are given a seat view, and never the game itself.

They are escaped f-strings and not templates, which cost about twenty-five times as much for each move.
"""
