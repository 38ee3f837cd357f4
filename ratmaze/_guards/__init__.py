"""What functions check before they work: their plain arguments, and the optional packages."""
