"""What higher apps are told about a person."""

from django.dispatch import Signal

# Sent with `user_id` when someone may no longer use any of their open pages.
shut_out = Signal()

# Sent with `user` when their name has changed: a guest has chosen one, has signed up, or has lost theirs to a member.
renamed = Signal()

# Sent with `guest` and `user`, inside one transaction, when a guest signs in to an account that already exists.
# Each app gives the guest's rows to the user. If a receiver raises, all is rolled back and the guest stays.
guest_merged = Signal()
