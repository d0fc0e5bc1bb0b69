"""The lab report's figures. Each is a function of summary.json."""
