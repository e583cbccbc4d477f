"""Carry what an agent decided across a compaction: the raw episode, candidates for review, and the packet."""
