plan_project=None
