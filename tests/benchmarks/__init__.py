"""Benchmarks. Run ``python -m tests.benchmarks --help`` from the top of a clone."""
