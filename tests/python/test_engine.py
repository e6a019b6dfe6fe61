"""Keys, optimisation and long runs, on problems written in Python."""

import math
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest
from turnback import CheckpointError, Search, Stopped


class Grid:
    """Paths from one corner to the other."""

    def __init__(self, side):
        self.side, self.at = side, [0, 0]

    def choices(self):
        return [axis for axis in (0, 1) if self.at[axis] < self.side]

    def choose(self, axis):
        self.at[axis] += 1

    def undo(self, axis):
        self.at[axis] -= 1

    def is_solution(self):
        return self.at == [self.side, self.side]

    def place(self):
        return tuple(self.at)


class Sums:
    """Subsets with a given sum. The top of the tree is the same for every target."""

    def __init__(self, numbers, target):
        self.numbers, self.target, self.taken = list(numbers), target, []

    def choices(self):
        return [0, self.numbers[len(self.taken)]] if len(self.taken) < len(self.numbers) else []

    def choose(self, number):
        self.taken.append(number)

    def undo(self, number):
        self.taken.pop()

    def is_solution(self):
        return len(self.taken) == len(self.numbers) and sum(self.taken) == self.target


class Load(Sums):
    """The heaviest subset within the target."""

    slack = 0

    def allows(self, number):
        return sum(self.taken) + number <= self.target

    def is_solution(self):
        return len(self.taken) == len(self.numbers)

    def cost(self):
        return sum(self.taken)

    def bound(self):
        return sum(self.taken) + sum(self.numbers[len(self.taken) :]) - self.slack


def test_a_key_counts_any_size_and_says_what_it_saved():
    search = Search(Grid(80), key=Grid.place)
    assert search.count() == math.comb(160, 80)
    assert search.stats.nodes < 13_000 and search.stats.repeats == 80 * 80
    assert search.estimate().saved.value == pytest.approx(search.stats.saved)
    grid = Grid(7)
    for memory in (0, 100_000):
        search = Search(grid, key=grid.place, memory=memory)
        assert search.count() == math.comb(14, 7)
        assert search.stats.nodes + search.stats.saved == math.comb(16, 8) - 1


def test_a_key_skips_dead_states_and_no_solution():
    def key(sums):
        return len(sums.taken), sum(sums.taken)

    small = Sums(range(1, 12), 30)
    assert list(Search(small, key=key).solutions()) == list(Search(small).solutions())
    assert Search(Sums(range(2, 120, 2), 301), key=key, timeout=60).first() is None


def test_a_repeat_is_told_and_a_bad_key_refused():
    story = []
    Search(Grid(2), key=Grid.place).trace(story.append)
    assert "    repeat: met before, solutions 2" in story
    with pytest.raises(TypeError, match="unhashable"):
        Search(Grid(2), key=lambda grid: grid.at).count()
    with pytest.raises(TypeError, match="key must be a function"):
        Search(Grid(2), key=(0, 0))


def test_maximize_with_a_starting_bound_and_a_listener():
    load, heard = Load([12, 9, 7, 4], 22), []
    assert Search(load).maximize(on_improve=lambda cost, _: heard.append(cost)) == (21, (12, 9, 0, 0))
    assert heard == [0, 4, 7, 11, 13, 16, 20, 21]
    assert Search(load).maximize(lambda load: set(load.taken), better_than=20) == (21, {12, 9, 0})
    assert Search(load).maximize(better_than=21) is None


def test_a_stopped_optimisation_keeps_its_best_so_far():
    search = Search(Load(range(2, 80, 2), 301), max_nodes=500)
    with pytest.raises(Stopped, match="not proved") as stopped:
        search.maximize()
    cost, solution = stopped.value.found
    assert cost == sum(solution) > 0

    def interrupt(cost, _):
        if cost > 100:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        search.maximize(on_improve=interrupt)
    assert search.best_so_far[0] > 100


def test_a_loop_ends_at_the_current_bound():
    class Least(Sums):
        def choices(self):
            return range(1, 1000) if len(self.taken) < 3 else []

        def is_solution(self):
            return len(set(self.taken)) == 3

        def cost(self):
            return sum(self.taken)

        bound = cost

        def bound_from(self, number):
            return sum(self.taken) + number

        def allows(self, number):
            return number not in self.taken

    search = Search(Least([], 0))
    assert search.minimize() == (6, (1, 2, 3)) and search.stats.nodes < 30


def test_the_audit_judges_bounds_and_keys():
    def kinds(audit):
        return [mistake.kind for mistake in audit.mistakes]

    load = Load([12, 9, 7, 4], 22)
    assert Search(load).audit() and "suits `maximize`" in Search(load).audit().text
    assert kinds(Search(load).audit("minimize")) == ["wrong-bound"]
    load.slack = 2
    assert kinds(Search(load).audit()) == ["wrong-bound"]
    assert Search(Grid(4), key=Grid.place).audit()
    audit = Search(Grid(4), key=lambda grid: sum(grid.at)).audit()
    assert kinds(audit) == ["wrong-key"] and audit.mistakes[0].choices == ["0", "0"]


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_an_executor_counts_the_same(pool):
    with pool(2) as executor:
        for problem in Grid(0), Grid(3), Grid(9):
            assert Search(problem).count(executor=executor) == math.comb(2 * problem.side, problem.side)
        assert Search(Grid(70), key=Grid.place).count(executor=executor) == math.comb(140, 70)
        assert Search(Grid(70), limit=1000).count(executor=executor) == 1000
        with pytest.raises(Stopped, match="time ran out"):
            Search(Grid(70), timeout=1).count(executor=executor)


def test_what_cannot_be_pickled_is_refused():
    grid = Grid(3)
    grid.lock = threading.Lock()
    for search in Search(grid), Search(Grid(3), key=lambda grid: grid.place()):
        with pytest.raises(TypeError, match="Grid cannot be pickled"), ProcessPoolExecutor(1) as executor:
            search.count(executor=executor)


def test_a_checkpoint_resumes_its_own_tree_alone(tmp_path):
    path, numbers = tmp_path / "run.ckpt", range(1, 18)
    whole = Search(Sums(numbers, 70)).count()
    with pytest.raises(Stopped) as stopped:
        Search(Sums(numbers, 70), max_nodes=100_000).count(checkpoint=path)
    assert 0 < stopped.value.found < whole
    for other in Sums(numbers, 71), Sums(range(1, 19), 70), Grid(9):
        with pytest.raises(CheckpointError, match="belongs to"):
            Search(other).count(checkpoint=path)
    with ThreadPoolExecutor(2) as executor:
        assert Search(Sums(numbers, 70)).count(executor=executor, checkpoint=path) == whole
    assert Search(Sums(numbers, 70), max_nodes=0).count(checkpoint=path) == whole


def test_trees_that_differ_in_one_rare_leaf_are_told_apart(tmp_path):
    powers = [2**bit for bit in range(17)]
    assert Search(Sums(powers, 12_345)).count(checkpoint=tmp_path / "run.ckpt") == 1
    with pytest.raises(CheckpointError, match="another problem"):
        Search(Sums(powers, -1)).count(checkpoint=tmp_path / "run.ckpt")


def test_a_stored_checkpoint_still_opens(tmp_path):
    (tmp_path / "run.ckpt").write_bytes(Path(__file__).with_name("grid3.ckpt").read_bytes())
    assert Search(Grid(3)).count(checkpoint=tmp_path / "run.ckpt") == 20


def test_dask_counts_a_class_from_a_notebook():
    source = Path(__file__).read_text("utf-8")
    script = source[source.index("class Grid") : source.index("class Sums")] + (
        "from distributed import Client\nfrom turnback import Search\n"
        "with Client(processes=False, n_workers=1, dashboard_address=None) as client:\n"
        "    print(Search(Grid(12), key=lambda grid: grid.place()).count(executor=client))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)
    assert done.stdout == f"{math.comb(24, 12)}\n", done.stderr
