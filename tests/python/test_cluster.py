"""`count_queens`, on threads and on a real Dask scheduler with two worker processes on loopback."""

import heapq
import json
import subprocess
import sys
import time
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from turnback import CheckpointError, Stopped, _driver, queens
from turnback.cluster import count_queens

QUEENS_18 = 666_090_624


@pytest.mark.parametrize("n", [0, 1, 3, 8, 13])
@pytest.mark.parametrize("unique", [False, True])
def test_agrees_with_one_process(n, unique):
    with ThreadPoolExecutor(2) as executor:
        assert count_queens(n, executor, unique=unique) == queens.count(n, unique=unique)


def test_keeps_a_bounded_number_in_flight(capsys):
    futures, in_flight = [], []

    class Watched(ThreadPoolExecutor):
        def submit(self, *arguments):
            futures.append(super().submit(*arguments))
            in_flight.append(sum(not future.done() for future in futures))
            return futures[-1]

    with Watched(8) as executor:
        assert count_queens(16, executor, max_in_flight=3, progress=True) == 14_772_512
    assert max(in_flight) <= 3 < len(futures)
    assert "100.0%" in capsys.readouterr().err


def test_a_failure_keeps_the_work_for_the_command(tmp_path):
    def fail(share):
        if share > 0.05:
            raise KeyboardInterrupt

    with ThreadPoolExecutor(1) as executor:
        with pytest.raises(KeyboardInterrupt):
            count_queens(15, executor, checkpoint=tmp_path / "saved", max_in_flight=1, progress=fail)
        with pytest.raises(CheckpointError):
            count_queens(14, executor, checkpoint=tmp_path / "saved")
    with pytest.raises(Stopped) as stopped:
        queens.merge([tmp_path / "saved"])
    assert 0 < stopped.value.found < queens.count(15, checkpoint=tmp_path / "saved") == 2_279_184


# Dask finds its own address by aiming a socket at a public one, unless it is given a host.
LOOPBACK_ONLY = """
import os, sys
def refuse(event, arguments):
    if event == "socket.connect" and isinstance(arguments[1], tuple) and arguments[1][0] != "127.0.0.1":
        os._exit(99)
sys.addaudithook(refuse)
"""
DASK = "from dask.__main__ import main; main()"
DRIVER = """
from distributed import Client
from turnback.cluster import count_cover, count_queens
from turnback.cover import Cover
with Client(sys.argv[1]) as client:
    client.wait_for_workers(int(sys.argv[3]), timeout=120)
    show = lambda share: print(share, flush=True)
    print("total", count_queens(18, client, checkpoint=sys.argv[2], progress=show))
    print("subsets", count_cover(Cover([["a"]] * 10, bounds={"a": 5}), client))
"""


def test_dask_survives_a_killed_worker_and_a_killed_driver(tmp_path):
    with ExitStack() as stack:

        def start(script, *arguments, **options):
            command = [sys.executable, "-c", LOOPBACK_ONLY + script, *arguments]
            process = subprocess.Popen(command, cwd=tmp_path, text=True, **options)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        def dask(*arguments):
            local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            return start(DASK, *arguments, *local, stderr=subprocess.DEVNULL)

        scheduler = dask("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        deadline, details = time.monotonic() + 120, tmp_path / "scheduler.json"
        while not (details.exists() and details.read_text().rstrip().endswith("}")):
            assert time.monotonic() < deadline and scheduler.poll() is None
            time.sleep(0.1)
        address = json.loads(details.read_text())["address"]
        workers = [dask("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]

        driver = start(DRIVER, address, "saved", "2", stdout=subprocess.PIPE)
        next(line for line in driver.stdout if float(line) > 0.01)
        workers[0].kill()
        for line in driver.stdout:
            assert not line.startswith("total")
            if float(line) > 0.02:
                break
        driver.kill()
        driver.wait()
        with pytest.raises(Stopped) as stopped:
            queens.merge([tmp_path / "saved"])
        assert stopped.value.found < QUEENS_18

        lines = start(DRIVER, address, "saved", "1", stdout=subprocess.PIPE).communicate(timeout=300)[0]
        assert float(lines.split()[0]) > 0
        assert lines.endswith(f"total {QUEENS_18}\nsubsets 252\n")


@pytest.mark.parametrize("joining", [0, 60])
def test_a_thousand_distant_workers_are_kept_busy(monkeypatch, joining):
    """Simulated time: 1 s there and back, units of about 50 ms, and workers that may join a minute late."""
    workers, units = 1_000, 5_000_000
    clock = SimpleNamespace(now=0.0, busy=0.0)
    free, due = [0.0] + [float(joining)] * (workers - 1), []

    class Cluster(Executor):
        def submit(self, _work, _counter, batch):
            seconds = len(batch) * (0.025 + batch[0] * 7919 % 101 / 2000)
            end = max(free[0], clock.now + 0.5) + seconds
            heapq.heapreplace(free, end)
            future = Future()
            heapq.heappush(due, (end + 0.5, batch[0], future, ([(len(batch), 0)], seconds)))
            clock.busy += seconds
            return future

    class Arrivals:
        def put(self, future):
            pass

        def get(self, timeout):
            clock.now, _, future, result = heapq.heappop(due)
            future.set_result(result)
            return future

    class Ledger:
        taken = done = 0

        def take(self, most):
            first, self.taken = self.taken, min(self.taken + most, units)
            return range(first, self.taken)

        def record(self, sizes):
            self.done += sum(size for size, _ in sizes)
            return units - self.done, 0

        def answer(self):
            return self.done

        def close(self):
            pass

    monkeypatch.setattr(_driver, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(_driver, "SimpleQueue", Arrivals)
    assert _driver.count("", Ledger, None, Cluster(), progress=False) == units
    assert clock.busy / (workers * (clock.now - joining)) > 0.9
