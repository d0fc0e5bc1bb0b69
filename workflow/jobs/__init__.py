"""One module per stage. Each loads its inputs, calls plain functions and saves the result."""
