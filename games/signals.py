from django.dispatch import Signal

# Sent with `table_id` and `table`, the new `LiveTable`, inside the transaction that stores a click or an undo at a
# table that has a home.
moved = Signal()
