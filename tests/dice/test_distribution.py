import pickle
from fractions import Fraction as F

import pytest

from warbench.dice import Distribution
from warbench.errors import BadInput

d6 = Distribution.die(6)
parse = Distribution.parse


def test_questions():
    two = d6 + d6
    assert (two[7], two.exactly(13), two.mean, two.variance) == (F(1, 6), 0, 7, F(35, 6))
    assert (two.at_least(8), two.at_most(3), two.quantile(0.5)) == (F(5, 12), F(1, 12), 7)
    assert (two.quantile(0), two.quantile(1)) == (2, 12)
    assert two.chance(lambda total: total % 2) == F(1, 2)


def test_arithmetic():
    assert 2 * d6 == Distribution([2, 4, 6, 8, 10, 12])
    assert 7 - d6 == d6
    assert (d6 + 1) // 2 == parse("d3")
    assert sum([d6, d6, d6]) == d6.repeat(3) == parse("3d6")
    assert d6.maximum(d6) == parse("2d6kh1")
    assert d6.minimum(2) == Distribution({1: 1, 2: 5})
    assert (d6 * F(1, 2)).repeat(2).mean == F(7, 2)


def test_dependent_and_joint_rolls():
    assert parse("d3").then(d6.repeat) == d6.repeat(parse("d3")) == parse("(d3)d6")
    assert d6.then(lambda face: d6 if face == 1 else face) == parse("d6ro1")
    assert d6.joint(d6).map(sum) == parse("2d6")
    assert d6.joint(d6).given(lambda pair: sum(pair) == 11) == {(5, 6): F(1, 2), (6, 5): F(1, 2)}


def test_is_a_value():
    assert {Distribution({"a": F(1, 3), "b": F(2, 3), "c": 0})} == {Distribution("abbabb")}
    assert pickle.loads(pickle.dumps(d6)) == d6
    assert repr(Distribution([2, 1, 1])) == "Distribution({1: 2, 2: 1})"
    with pytest.raises(AttributeError):
        d6.mean = 3
    with pytest.raises(TypeError):
        d6[1] = 0


@pytest.mark.parametrize("weights", [{}, {1: 0}, {1: -1, 2: 2}, {1: 0.5}])
def test_refuses_bad_weights(weights):
    with pytest.raises(BadInput):
        Distribution(weights)


@pytest.mark.parametrize("results", [d6, d6.joint(d6), Distribution(["hit", None])])
def test_draws_itself(results):
    assert results._repr_svg_().count("<title>") == len(results)
    assert str(results.outcomes[-1]) in str(results)


@pytest.mark.parametrize("sides", [6, 10, 100])
def test_a_quantile_given_as_a_float_is_the_fraction_that_was_meant(sides):
    faces = range(1, sides + 1)
    assert [Distribution(faces).quantile(face / sides) for face in faces] == [*faces]
