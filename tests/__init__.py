"""A package, so that ``python -m tests.benchmarks`` finds it before any peer's own tests."""
