"""The report on a tlearn project: its templates and its figures."""
