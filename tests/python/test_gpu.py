"""`gpu=True`, on whatever adapter there is. A software one will do."""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from turnback import Stopped, queens
from turnback.cluster import count_queens

pytestmark = pytest.mark.filterwarnings("ignore:.*software adapter")


@pytest.fixture
def adapter():
    try:
        queens.count(0, gpu=True)
    except RuntimeError as error:
        if "no GPU" not in str(error) or "CI" in os.environ:
            raise
        pytest.skip(str(error))


def test_shares_a_checkpoint_with_the_cpu(adapter, tmp_path):
    assert queens.count(10, unique=True, gpu=True) == 92
    with pytest.raises(Stopped):
        queens.count(12, gpu=True, shard=(1, 2), checkpoint=tmp_path / "1")
    with pytest.raises(Stopped):
        queens.count(12, shard=(2, 2), checkpoint=tmp_path / "2")
    assert queens.merge([tmp_path / "1", tmp_path / "2"]) == 14200


def test_workers_count_on_their_own_adapter(adapter):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        assert count_queens(13, executor, gpu=True) == 73712


def test_never_falls_back_to_the_cpu(adapter, monkeypatch):
    monkeypatch.setenv("TURNBACK_GPU", "adapter=99")
    with pytest.raises(RuntimeError, match="no adapter 99"):
        queens.count(8, gpu=True)
    with ThreadPoolExecutor(1) as executor:
        assert count_queens(8, executor) == 92
        with pytest.raises(RuntimeError, match="no adapter 99"):
            count_queens(8, executor, gpu=True)


def test_a_board_is_refused():
    with pytest.raises(ValueError, match="gpu need a size"):
        queens.count(queens.Board(8), gpu=True)
