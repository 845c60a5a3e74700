import pytest
from hypothesis import settings

from tests.support.service import Service

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """Shared, so a test that uses it takes seeds of its own and leaves no job running."""
    with Service(tmp_path_factory.mktemp("service")) as running:
        yield running
