import gc
from time import perf_counter, process_time

from ratmaze import accelerate


def timed(call, before=None, budget=0.15, most=25):
    """The best time of as many calls as fit in `budget` seconds, and the result.

    `before` makes the call's argument, untimed.
    """
    best, spent = float("inf"), 0
    gc.collect()
    for _ in range(most):
        arguments = [before()] if before else []
        began = perf_counter()
        result = call(*arguments)
        took = perf_counter() - began
        best, spent = min(best, took), spent + took
        if spent > budget:
            break
    return best, result


def ms(seconds):
    return f"{seconds * 1000:,.{0 if seconds >= 0.1 else 1 if seconds >= 0.001 else 3}f} ms"


def once(call, questions):
    """The processor time to ask each question one time, and the answers."""
    gc.collect()
    began = process_time()
    answers = [call(*question) for question in questions]
    return process_time() - began, answers


def in_both_modes(measure):
    """What `measure` gives by default, and then after `accelerate`."""
    by_default = measure()
    accelerate()
    try:
        return by_default, measure()
    finally:
        accelerate(False)
