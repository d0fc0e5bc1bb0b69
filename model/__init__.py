"""Networks, their files, the training kernel and the analyses."""
