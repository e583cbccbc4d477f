"""Recognise credentials, and mask them in text that is kept or shown."""
