"""Any tlearn project: its files, its runs and their analysis."""
