"""What a world looks like. The window and the command line show the same pixels, painted here."""
