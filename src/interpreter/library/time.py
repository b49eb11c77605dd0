"""What `time` has besides its functions in Rust."""

if False:  # For the type checker alone.
    from native import time


def time_ns() -> int:
    return int(time() * 1e9)


perf_counter_ns = monotonic_ns = time_ns
