"""Notes, links and captures as the log holds them. Nothing here knows where the code is now."""
