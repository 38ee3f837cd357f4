import os

import pytest
from hypothesis import HealthCheck, settings

import ratmaze

pytest.register_assert_rewrite("support")

patient = settings(deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.register_profile("quick", patient, derandomize=True)
settings.register_profile("thorough", patient, max_examples=3000, derandomize=False)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

# With this set, every test runs on the compiled loops.
if os.environ.get("RATMAZE_COMPILED"):
    ratmaze.accelerate()
