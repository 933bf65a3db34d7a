"""The engine's short cuts with fractions give what the plain operators do."""

from hypothesis import given
from hypothesis import strategies as st

from hexboard.basics.exact import least, same
from hexboard.model import Tempo

NUMBERS = st.fractions(-50, 50, max_denominator=60)


@given(NUMBERS, NUMBERS.filter(lambda rate: rate > 0), NUMBERS)
def test_a_tempo_turns_time_into_points_and_back(since, rate, number):
    tempo = Tempo(since, rate)
    assert (tempo.points_by(number), tempo.time_after(number)) == ((number - since) * rate, since + number / rate)


@given(st.lists(st.none() | NUMBERS, min_size=2, max_size=6))
def test_least_and_same_are_min_and_equals(numbers):
    assert least(numbers) is min((each for each in numbers if each is not None), default=None)
    assert same(*numbers[:2]) == (numbers[0] == numbers[1])
