"""The jobs of workflow/rules/projects.smk."""
