from contextlib import contextmanager

import pytest

from stationmaster.engine.refusals import Refused


@pytest.fixture
def refused():
    @contextmanager
    def expecting(code):
        with pytest.raises(Refused) as caught:
            yield
        assert caught.value.refusal.code == code

    return expecting
