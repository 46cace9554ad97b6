import operator
import os
from contextlib import closing
from functools import partial

import pytest

from hupai.batch.pool import LocalPool, WorkerDiedError, in_order


def test_an_item_that_kills_its_worker_costs_only_itself():
    calls = [partial(abs, -1), partial(os._exit, 9), partial(abs, -3), partial(abs, -4)]
    with closing(LocalPool(2)) as pool:
        first, deadly, *rest = (wait for _, wait in in_order(pool, operator.call, calls))
        with pytest.raises(WorkerDiedError):
            deadly()
        assert [wait() for wait in (first, *rest)] == [1, 3, 4]


def test_items_are_taken_only_as_results_are():
    items = iter(range(1000))
    with closing(LocalPool(1)) as pool:
        item, wait = next(in_order(pool, str, items))
        assert (item, wait()) == (0, "0")
    assert next(items) < 20
