"""The analyses behind exercises 7.1 to 7.5. They decide; the templates only word."""
