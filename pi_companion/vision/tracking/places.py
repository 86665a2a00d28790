"""A place that holds several pieces, such as a printed tree, is watched as a space for each."""

from collections.abc import Sequence

from pi_companion.vision.sightings import Expectations, Expected, Occupancy


class Places:
    """Between the game's places and a calibration's spaces. `of_spaces` is its `places`."""

    def __init__(self, of_spaces: Sequence[int]) -> None:
        self._of_spaces = of_spaces
        self._spaces = {
            place: [at for at, its in enumerate(of_spaces) if its == place] for place in of_spaces
        }
        self._by_space = self._by_place = Occupancy()

    @property
    def are_grouped(self) -> bool:
        return bool(self._of_spaces)

    def of(self, space: int) -> int:
        return self._of_spaces[space]

    def occupancy(self, by_space: Occupancy) -> Occupancy:
        if not self._of_spaces:
            return by_space
        if by_space is not self._by_space:
            spaces = self._spaces.items()
            names = {place: tuple(name for at in own for name in by_space.on(at)) for place, own in spaces}
            clear = frozenset(place for place, own in spaces if by_space.clear.issuperset(own))
            self._by_space, self._by_place = (
                by_space,
                Occupancy({at: on for at, on in names.items() if on}, clear),
            )
        return self._by_place

    def expectations(self, by_place: Expectations) -> Expectations:
        return (
            {name: self._spread(alike) for name, alike in by_place.items()} if self._of_spaces else by_place
        )

    def _spread(self, alike: Sequence[Expected]) -> tuple[Expected, ...]:
        """A child takes whichever piece they like, so those that are left are where some were last seen."""
        free = {
            place: sorted(own, key=lambda at: bool(self._by_space.on(at)))
            for place, own in self._spaces.items()
        }
        unwatched = len(self._of_spaces)
        return tuple(
            Expected(
                free[each.space].pop() if free.get(each.space) else unwatched,
                tuple(space for place in each.due for space in self._spaces.get(place, ())),
            )
            for each in alike
        )
