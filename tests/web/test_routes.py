import asyncio
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import symbayes
from symbayes.web import jobs
from symbayes.web.workers import Limits, Pool
from tests.serving import request

PROBLEM = "P(A) = 0.25; P(B | A) = 0.8; P(B | not A) = 0.4; Find P(A | B)."


def test_solve_returns_the_saved_form(address):
    status, saved = request(address, "/api/solve", {"problem": PROBLEM})
    assert (status, saved["answers"][0]["exact"]) == (200, "2/5")
    assert symbayes.verify(saved)


def test_check_returns_the_report(address):
    status, report = request(address, "/api/check", {"problem": PROBLEM, "work": "P(A|B) = P(B|A) = 0.8"})
    assert (status, report["verdict"], report["mistake"]) == (200, "incorrect", "inverse-conditional")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"problem": "P(A) = 1.2; Find P(A)."}, "line 1: a probability cannot be 1.2"),
        ({"problem": PROBLEM, "data": __file__}, "There is no field 'data'"),
        ({"problem": __file__}, "line 1"),
        ({"problem": 7}, "has to be text"),
        ({"problem": "P(\ud800) = 2"}, "line 1"),
        ({}, "lacks a field"),
        ([], "lacks a field"),
        (b"{", "not JSON"),
        (b"[" * 100_000, "not JSON"),
    ],
    ids=range(9),
)
def test_bad_input_gets_422_and_the_usual_message(address, fields, message):
    status, reply = request(address, "/api/solve", fields)
    assert status == 422
    assert message in reply["error"]["message"]


def test_an_oversized_body_gets_413(address):
    assert request(address, "/api/solve", {"problem": " " * Limits.body_bytes})[0] == 413


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1234"}, 200),
        ({"Host": "[::1]:1234"}, 200),
        ({"Host": "elsewhere.example"}, 400),
        ({"Host": "localhost.elsewhere.example"}, 400),
        ({"Host": "elsewhere.example@localhost"}, 400),
        ({"Origin": "http://elsewhere.example"}, 403),
    ],
)
def test_only_its_own_name_and_page_are_answered(address, headers, status):
    assert request(address, "/api/solve", {"problem": PROBLEM}, headers)[0] == status


@pytest.mark.parametrize("route", ["/static/page.js", "/../pyproject.toml", "/examples.toml", "/%2e%2e/app.py"])
def test_no_route_leads_to_a_file(address, route):
    assert request(address, route)[0] == 404


@pytest.mark.parametrize("example", jobs.examples(), ids=lambda example: example["title"])
def test_every_example_is_answered(example):
    assert "<math" in jobs.show_solution(example["problem"])["html"]


def test_overload_gets_503():
    from symbayes.web.app import _Desk

    class Request:
        async def stream(self):
            yield json.dumps({"problem": PROBLEM}).encode()

    class SlowPool:
        def run(self, job, arguments):
            time.sleep(0.2)
            return {}

    async def three_at_once():
        desk = _Desk(SlowPool(), Limits(waiting=2))
        return await asyncio.gather(*(desk.answer(jobs.solve, Request()) for _ in range(3)))

    assert [response.status_code for response in asyncio.run(three_at_once())] == [200, 200, 503]


def endless():
    while True:
        time.sleep(0.01)


def greedy():
    return len(bytearray(2**31))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit on memory")
def test_a_job_past_a_limit_is_stopped_and_holds_up_no_other():
    pool = Pool(Limits(seconds=5))
    try:
        with ThreadPoolExecutor(4) as threads:
            stuck = [threads.submit(pool.run, endless, {}) for _ in range(3)]
            assert pool.run(dict, {"answered": True}) == {"answered": True}
            assert not any(job.done() for job in stuck)
        assert all("more than 5 seconds" in str(job.exception()) for job in stuck)
        with pytest.raises(symbayes.SymbayesError, match="memory"):
            pool.run(greedy, {})
        assert pool.run(dict, {}) == {}
    finally:
        pool.close()
