"""The jobs of workflow/rules/classroom.smk."""
