"""One first-come queue for heavy commands, shared by all of a user's projects on a machine."""
