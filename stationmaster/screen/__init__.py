"""The table's panels, as HTML. They are given a seat view, and never the game itself.

They are built with `drawing.markup` and not with Django's templates, which cost many times as much for each move.
"""
