"""Carry the operation log through git. Whatever arrives is untrusted, and nothing private leaves."""
