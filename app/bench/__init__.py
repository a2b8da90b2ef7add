"""What `siltworks bench` measures. A section is a function from `Effort` to figures."""
