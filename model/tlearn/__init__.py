"""The files in which tlearn keeps networks (.cf), weights (.wts), errors and activations."""
