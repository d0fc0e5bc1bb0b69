"""The jobs of workflow/rules/lab.smk."""
