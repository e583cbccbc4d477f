"""XCTest's conventions, which Swift shares."""

from myc.grammars.swift.suites import CONVENTIONS

__all__ = ["CONVENTIONS"]
