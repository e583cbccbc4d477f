"""Anchors on an area: a folder, or the files that a glob matches.

An area is written as a path from the root. A folder ends with a slash, the root is `./`, and anything else is a glob.
"""
