"""Benchmarks, through the interfaces that people use. They need the development requirements."""
