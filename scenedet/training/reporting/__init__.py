"""Dashboards, the record of a run, and summaries over many runs."""
