from workflow.plans.lab import plan_lab as plan_studies
