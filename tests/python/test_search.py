"""The engine, on problems written in Python."""

import itertools
import traceback

import pytest
from turnback import Search, Stopped, compare, parens, queens, sudoku


class Queens:
    """Its `choices` is a live list."""

    def __init__(self, n):
        self.n, self.free, self.columns = n, list(range(n)), []

    def choices(self):
        return self.free

    def allows(self, column):
        return all(abs(column - other) != len(self.columns) - row for row, other in enumerate(self.columns))

    def choose(self, column):
        self.free.remove(column)
        self.columns.append(column)

    def undo(self, column):
        self.free.append(self.columns.pop())
        self.free.sort()

    def is_solution(self):
        return len(self.columns) == self.n

    def verify(self):
        return all(len({c + sign * r for r, c in enumerate(self.columns)}) == self.n for sign in (1, -1))


def test_agrees_with_the_built_in_search():
    search = Search(Queens(8))
    assert (search.count(), search.stats.nodes) == (92, 2057)
    assert (
        list(search.solutions()) == list(queens.solutions(8)) == list(Search(queens.textbook(8)).solutions())
    )
    assert search.first(lambda problem: problem.columns[:2]) == [0, 4]
    assert Search(Queens(3)).first() is None


def test_the_problem_is_put_back_however_the_search_ends():
    problem = Queens(12)
    Search(problem).first()
    assert Search(problem, limit=3).count() == 3
    for limits in ({"max_nodes": 50}, {"timeout": 0.01}):
        with pytest.raises(Stopped) as stopped:
            list(Search(problem, **limits).solutions())
        assert stopped.value.reason in limits
    nodes = Search(problem, timeout=0.2).estimate(seed=1).nodes
    assert nodes.low <= nodes.value <= nodes.high
    assert Search(problem, max_nodes=100).explore().html.startswith("<!doctype html>")
    assert vars(problem) == vars(Queens(12))


def test_two_searches_of_one_object_cannot_overlap():
    search = Search(Queens(6))
    solutions = search.solutions()
    next(solutions)
    with pytest.raises(RuntimeError, match="another search"):
        search.count()
    solutions.close()
    assert search.count() == 4


@pytest.mark.parametrize("method", ["choices", "allows", "choose", "undo", "is_solution"])
@pytest.mark.parametrize("tool", ["count", "first", "estimate", "audit", "explore", "trace"])
@pytest.mark.parametrize("kind", [ZeroDivisionError, KeyboardInterrupt])
def test_an_exception_keeps_its_traceback(method, tool, kind):
    def faulty(self, *choice):
        if len(self.columns) == 2:
            raise kind
        return getattr(Queens, method)(self, *choice)

    with pytest.raises(kind) as raised:
        getattr(Search(type("Faulty", (Queens,), {method: faulty})(5)), tool)()
    assert traceback.extract_tb(raised.value.__traceback__)[-1].name == "faulty"


@pytest.mark.parametrize(
    ("methods", "kind"),
    [
        ({"undo": lambda self, _: self.columns.pop()}, "missing-undo"),
        ({"allows": lambda self, column: column != 1 and Queens.allows(self, column)}, "unsafe-pruning"),
        (
            {"allows": lambda self, column: not self.columns or abs(column - self.columns[-1]) > 1},
            "weak-check",
        ),
    ],
)
def test_audit_finds_a_mistake(methods, kind):
    audit = Search(type("Faulty", (Queens,), methods)(5)).audit()
    assert not audit and [mistake.kind for mistake in audit.mistakes] == [kind]
    assert kind != "missing-undo" or "`free[" in str(audit)


def test_audit_passes_sound_problems():
    class Town:
        def __init__(self, name):
            self.name, self.is_visited = name, False

    class Tour:
        """Its choices are parts of its own state, and it has neither `allows` nor `verify`."""

        def __init__(self):
            self.towns = [Town(name) for name in "abc"]

        def choices(self):
            return (town for town in self.towns if not town.is_visited)

        def choose(self, town):
            town.is_visited = not town.is_visited

        undo = choose

        def is_solution(self):
            return all(town.is_visited for town in self.towns)

    assert Search(Tour()).count() == 6
    assert Search(Tour()).audit() and "no verify()" in str(Search(Tour()).audit())
    assert Search(Queens(5)).audit() and Search(parens.textbook(3)).audit()


def test_minimize():
    class Cheapest(Queens):
        def cost(self):
            return sum(row * row * column for row, column in enumerate(self.columns))

        bound = cost

    costs = [(sum(r * r * c for r, c in enumerate(columns)), columns) for columns in queens.solutions(7)]
    assert Search(Cheapest(7)).minimize() == min(costs)


def test_what_is_no_problem_is_refused():
    with pytest.raises(TypeError, match=r"no method choices\(\)"):
        Search(object())
    with pytest.raises(TypeError, match="instance"):
        Search(Queens)
    with pytest.raises(ValueError, match="10,000,000"):
        Search(type("Endless", (Queens,), {"choices": lambda _: itertools.repeat(0)})(4)).count()


def test_pages_traces_and_tables():
    hostile = type("Labelled", (Queens,), {"label": lambda _, column: f"</script>{column}"})(4)
    page = Search(hostile).explore("<b>")
    assert (
        page._repr_html_().startswith("<iframe") and "</script>0" not in page.html and "<b>" not in page.html
    )
    lines = []
    Search(sudoku.textbook("12343412214343.."), limit=1).trace(lines.append)
    assert "solution" in lines[-1]
    table = compare({"mine": Queens(6), "scan": queens.textbook(6, "scan")})
    assert [line.split()[:3] for line in table.splitlines()[1:3]] == [
        ["mine", "4", "153"],
        ["scan", "4", "153"],
    ]


def test_a_page_that_cannot_be_saved_leaves_the_old_file(tmp_path):
    resource = pytest.importorskip("resource")
    page, path = Search(Queens(4)).explore(), tmp_path / "page.html"
    path.write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        with pytest.raises(OSError, match=r"page\.html"):
            page.save(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("page.html", "old")]


def test_a_method_may_keep_its_arguments():
    class Keeper:
        def __init__(self):
            self.kept = []

        def __call__(self, *arguments):
            self.kept.append(arguments)

    problem = Queens(4)
    problem.allows = Keeper()
    assert Search(problem).count() == 0
    assert problem.allows.kept == [(0,), (1,), (2,), (3,)]
    # An exception holds on to the very tuple that it was called with.
    problem.allows = Exception
    problem.n = 1
    assert Search(problem).count() == 4
