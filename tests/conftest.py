import gc

from hypothesis import HealthCheck, settings

# Collect garbage less often: at Python's default, it takes a sixth of the tests' time.
gc.set_threshold(50_000, 20, 20)

# Seeded, and with no deadline: a test's verdict must not depend on luck or on the machine.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
# For `make soak`: new examples at each run, and many more. A failure prints how to reproduce it.
settings.register_profile(
    "soak", settings.get_profile("seeded"), derandomize=False, max_examples=1200, print_blob=True
)
settings.load_profile("seeded")
