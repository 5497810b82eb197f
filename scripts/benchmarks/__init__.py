"""Each figure beside its baseline from the same run. docs/benchmarks.md gives the methods."""
