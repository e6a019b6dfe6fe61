"""Exact covers stated in Python's values."""

import itertools
import pickle
import re
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from turnback import Search, Stopped, cover
from turnback.cluster import count_cover
from turnback.cover import Cover

SMALL = {"p": [1, 2], "q": [3], "r": [2, 3], "s": [1]}


def dominoes(rows, columns):
    cells = list(itertools.product(range(rows), range(columns)))
    pairs = [((r, c), other) for r, c in cells for other in [(r, c + 1), (r + 1, c)]]
    return Cover({pair: pair for pair in pairs if pair[1][0] < rows and pair[1][1] < columns})


def test_a_dict_a_list_and_a_matrix_state_the_same_problem():
    assert list(cover.solutions(Cover(SMALL))) == [("p", "q"), ("r", "s")]
    matrix = np.array([[1, 1, 0], [0, 0, 1], [0, 1, 1], [1, 0, 0], [0, 0, 0]])
    for options in [SMALL.values(), [{1, 2}, (3,), range(2, 4), np.array([1]), []], matrix, matrix > 0]:
        assert sorted(cover.solutions(Cover(options))) == [(0, 1), (2, 3)]


def test_an_item_that_no_option_holds_leaves_no_solution():
    assert cover.solve(Cover(SMALL, primary=[1, 2, 3, 4])) is None
    assert cover.count(Cover(np.array([[1, 0]]))) == 0
    assert cover.count(Cover(np.array([[1, 0]]), secondary=[1])) == 1


def test_values_that_are_spelt_alike_stay_apart():
    items = [1, "1", (1,), "a b", "a_b", "a:b", "a|b", "", "|", None, frozenset("a"), "a", "\n", "\udc80"]
    problem = Cover({item: [item] for item in items})
    assert cover.solve(problem) == tuple(items)
    assert cover.solve(Cover.parse(str(problem))) == tuple(range(len(items)))
    assert cover.solve(pickle.loads(pickle.dumps(problem))) == tuple(items)


def test_colours_and_bounds():
    options = [{"a": None, "x": 0}, {"b": None, "x": 0}, {"b": None, "x": "0"}, ["b", "x"], ["a", "x:0"]]
    assert sorted(cover.solutions(Cover(options, secondary=["x"]))) == [(0, 1), (2, 4)]
    for times, count in [(2, 6), ((0, 1), 5), (range(1, 3), 10)]:
        assert cover.count(Cover([["a"]] * 4, bounds={"a": times})) == count


@pytest.mark.parametrize(
    ("options", "keywords", "message"),
    [
        ([[1, 0, 0]], {}, "option 0: it holds 0 twice; a matrix"),
        ({"p": {"a": "red"}}, {}, "option 'p': it gives the colour 'red' to 'a', which is not secondary"),
        (["a b"], {}, "letter by letter"),
        ([[[1]]], {}, "option 0: "),
        ("a\na", {}, "Cover.parse reads text"),
        (SMALL, {"primary": [1, 2]}, "option 'q': 3 is neither"),
        (SMALL, {"secondary": [1], "bounds": {1: 2}}, "1 is secondary"),
        (SMALL, {"bounds": {1: (3, 2)}}, "the upper bound of 1 must be at least 3"),
        (np.array([[1, 2]]), {}, "2 in row 0, column 1"),
        (np.eye(2), {"secondary": [2]}, "2 is not a column"),
        ([], {}, "no primary item"),
    ],
)
def test_a_faulty_problem_is_refused(options, keywords, message):
    with pytest.raises((TypeError, ValueError), match=re.escape(message)):
        Cover(options, **keywords)


def test_files_are_read_and_written(tmp_path):
    path = tmp_path / "problem.dlx"
    path.write_text(str(Cover([["a", "x:red"]], secondary=["x"], bounds={"a": (1, 2)})))
    assert path.read_text() == "1:2|a | x\na x:red\n"
    assert Cover.read(path).entries(0) == {"a": None, "x": "red"}
    path.write_text("a\nb\n")
    with pytest.raises(ValueError, match=r"problem\.dlx: line 2"):
        Cover.read(path)


def test_the_check_speaks_in_the_problems_names():
    problem = Cover(SMALL)
    assert cover.check(problem, ["q", "p"])
    assert repr(cover.check(problem, ["p", "r"])) == "options 'p' and 'r' both hold 2"
    assert repr(cover.check(problem, ["t"])) == "there is no option 't'"


def test_large_counts_limits_and_laziness():
    assert cover.count(dominoes(12, 12)) == 53_060_477_521_960_000
    endless = dominoes(40, 40)
    assert cover.check(endless, next(cover.solutions(endless)))
    assert cover.count(endless, limit=5) == 5
    with pytest.raises(Stopped):
        cover.count(endless, timeout=0.05)


@pytest.mark.parametrize("strategy", ["first-item", "fewest"])
def test_the_textbook_strategies_pass_the_audit(strategy):
    problem = Cover(
        {**SMALL, "t": {4: None, "x": 1}, "u": [4, 3], "v": [4]}, secondary="x", bounds={4: (0, 2)}
    )
    search = Search(cover.textbook(problem, strategy))
    assert sorted(search.solutions()) == sorted(cover.solutions(problem))
    assert search.audit()


def test_shards_and_executors_share_their_checkpoints(tmp_path):
    problem, paths = dominoes(6, 6), [tmp_path / "1", tmp_path / "2"]
    for index, path in enumerate(paths, 1):
        with pytest.raises(Stopped, match="other shards"):
            cover.count(problem, checkpoint=path, shard=(index, 2))
    assert cover.merge(paths) == 6728
    with ProcessPoolExecutor(2, get_context("spawn")) as executor:
        assert count_cover(problem, executor, checkpoint=tmp_path / "all") == 6728
    assert (
        cover.merge([*paths, tmp_path / "all"]) == cover.count(problem, checkpoint=tmp_path / "all") == 6728
    )


def test_a_subtotal_too_large_to_store_is_an_error():
    with ThreadPoolExecutor(2) as executor, pytest.raises(ValueError, match=r"2\^112"):
        count_cover(dominoes(300, 2), executor)
