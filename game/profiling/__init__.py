"""The profiler, and the layout of its pie chart."""
