"""What `siltworks bench` measures. A section is a function from `BenchConfig` to measurements."""
