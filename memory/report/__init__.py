"""Everything that a report shows, gathered from one state of the checkout."""
