"""Figures, templates and rendering."""
