"""A limit on work. It counts states and not seconds, so the same input gives the same plan."""

import attrs


@attrs.define
class Budget:
    """How many more states a stage may try. A state is one unit on one cell at one time."""

    states_left: int

    def spend(self, states: int) -> None:
        self.states_left -= states

    @property
    def is_spent(self) -> bool:
        return self.states_left < 0
