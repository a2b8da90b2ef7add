"""One module for each command: `configure` declares its arguments, and `execute` returns its exit status."""
