from django.dispatch import Signal

# Sent with `user_id` when someone may no longer use any of their open pages.
shut_out = Signal()
