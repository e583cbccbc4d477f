"""What people wrote, and what is known about it in this checkout.

Invariants: every write is an operation in the log, and every other table is derived from the log.
Nothing here knows about terminals or hosts.
"""
