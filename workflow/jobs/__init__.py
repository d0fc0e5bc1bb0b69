"""One module per rule. Its `run` loads the rule's inputs, calls plain functions and saves."""
