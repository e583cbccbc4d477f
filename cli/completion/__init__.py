"""Shell completion. The scripts beside this file only ask `myc completion --for`, so they never go out of date."""
