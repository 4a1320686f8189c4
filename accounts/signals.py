from django.dispatch import Signal

# Sent with `user_id` when someone may no longer use any of their open pages.
shut_out = Signal()

# Sent with `user` when a guest has become a member, under a name of their own choosing.
guest_signed_up = Signal()
