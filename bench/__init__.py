"""Load tests and benchmarks. They send traffic to loopback alone."""
