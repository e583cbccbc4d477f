"""Coding agents as hosts: wiring myc into their settings, answering their hooks, and reading their transcripts."""

AGENTS = ("claude", "codex", "opencode", "kimi")
