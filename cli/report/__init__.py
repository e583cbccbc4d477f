"""The report as one HTML page: its template, styles and scripts, and where it is written."""
