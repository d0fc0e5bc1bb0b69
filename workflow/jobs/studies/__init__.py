"""The jobs of workflow/rules/studies.smk."""
