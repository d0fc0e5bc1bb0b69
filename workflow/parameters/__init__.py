"""What each job is told, cut from the settings. A method that takes wildcards is a rule's param."""
