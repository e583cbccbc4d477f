"""Files that hold code among other text: components and notebooks.

A reader cuts such a file into regions, and joins them into one source whose lines are those of the file.
"""
