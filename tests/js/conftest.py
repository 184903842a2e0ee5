import pytest


@pytest.fixture(scope="session", autouse=True)
def _needs_node(node):
    """Every test here runs it."""
