from tests.table.conftest import party  # noqa: F401
