"""What people wrote, and what is known about it in this checkout.

Its packages import only those to their left:
records < storage < sharing < notes, tasks, facts < statuses < ranking < impact, report, sessions < service < api.
Nothing here knows about terminals or hosts.
"""
