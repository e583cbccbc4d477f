"""Follow code backwards through git's history, to find the commits that shaped it.

The result is a graph of steps. Each step depends on one commit and its parents alone, so it can be kept for good.
"""
