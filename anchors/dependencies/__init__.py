"""One step out from a span: the constants and callees that it uses, and what a text about it names.

A capture records a fingerprint of each. Nothing here decides whether a change to one matters.
"""
