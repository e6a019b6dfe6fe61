"""What the debugger's page says about a run. Calls are numbered from 1 here, as the page numbers them."""

from learner_programs import HERE, program
from turnback.debug import report
from turnback.debug.answer import answer


def recording(text):
    return answer(text, "mine.py", wants_recording=True)["recording"]


def value(page, call, moment, name):
    return page["values"][page["calls"][call - 1][moment][name]]


def test_marks_the_call_that_raises():
    page = recording(program("q_crash"))
    assert page["fault"] + 1 == len(page["calls"]) == 9
    assert page["cut"] == "The program stopped at line 15, with IndexError (list index out of range)."


def test_marks_the_first_call_that_does_not_advance_and_stars_nothing():
    page = recording(program("q_endless"))
    assert page["fault"] + 1 == 3
    assert not any(call["solution"] for call in page["calls"])


def test_marks_no_call_when_it_cannot_tell():
    page = recording(program("q_unknown"))
    assert page["fault"] is None and "No call is marked" in page["message"]


def test_a_return_shows_what_was_left_behind():
    page = recording(program("p_pop"))
    child = page["fault"] + 2
    assert value(page, child, "after", "stack") != value(page, child - 1, "start", "stack")
    assert value(page, child - 1, "after", "stack") != value(page, child - 1, "before", "stack")


def test_draws_a_flat_grid_whole_and_names_its_cell():
    page = recording(program("s_flat"))
    [cell] = page["place"]["indices"]
    grid = value(page, page["fault"] + 1, "after", "g")["rows"]
    assert f"g[{cell}]" in page["message"] and [*map(len, grid)] == [9] * 9
    assert grid[cell // 9][cell % 9] != "0"
    assert "d" in page["calls"][1]["loops"]


def test_keeps_the_finding_when_there_is_no_call():
    text = program("q_input_not_converted").replace("def main():\n    global size, cols", "if True:")
    found = answer(text.replace("main()", ""), "mine.py", wants_recording=True)
    assert found["recording"]["calls"] == []
    assert "TypeError" in report.page(found).html.partition('"fault":{')[2]


def test_holds_eight_queens():
    found = answer(
        (HERE / "learners/p08.py").read_text() + "# </script><b>\n", "mine.py", wants_recording=True
    )
    html = report.page(found).html
    assert "8 queens" in html and "ways(i=8)" in html and "</script><b>" not in html
    assert sum(call["solution"] for call in found["recording"]["calls"]) == 92
