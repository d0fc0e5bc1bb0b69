"""The lab report: a template per section, beside the module that draws its figures."""
