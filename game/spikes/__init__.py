"""The spike lab: which profiler section each upload of the 1.16 path falls in, and what it costs."""
