from contextlib import closing

import pytest
from jinja2 import FileSystemBytecodeCache
from werkzeug.security import generate_password_hash

from mystery_table.cafe import access
from mystery_table.fleet.link import Link
from mystery_table.games.catalog import GAMES
from mystery_table.store.status import Status, StatusPublisher
from mystery_table.store.store import Store
from mystery_table.web.app import make_app
from tests.web.cafe import PASSWORD, token_in


class Clock:
    seconds = 0.0

    def __call__(self):
        return self.seconds


class Visitor:
    """A browser without the browser. `send` fills in the form's token as a page would."""

    def __init__(self, app, address="127.0.0.1"):
        self.client = app.test_client()
        self.client.environ_base["REMOTE_ADDR"] = address

    def get(self, path, **options):
        return self.client.get(path, follow_redirects=True, buffered=True, **options)

    def send(self, path, **fields):
        form = {"csrf_token": token_in(self.get("/staff/login")), **fields}
        return self.client.post(f"/staff{path}", data=form, follow_redirects=True, buffered=True)

    def log_in(self, password=PASSWORD):
        return self.send("/login", password=password)

    @property
    def is_in(self):
        return self.client.get("/staff/print").status_code == 200


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "data")) as store:
        # A cheap hash, because nearly every test logs in.
        store.preferences.set(
            access.PASSWORD_HASH, generate_password_hash(PASSWORD, "scrypt:256:8:1")
        )
        yield store


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture
def publisher(store):
    """Stands for a table that is running."""
    with closing(StatusPublisher(store.data)) as publisher:
        publisher.publish(Status("table"))
        yield publisher


@pytest.fixture
def app(store, publisher, clock, compiled_templates):
    app = make_app(store.data, Link(store.data), GAMES, clock)
    app.testing, app.jinja_env.bytecode_cache = True, compiled_templates
    return app


@pytest.fixture
def visitor(app):
    return lambda *address: Visitor(app, *address)


@pytest.fixture
def guest(visitor):
    return visitor()


@pytest.fixture
def staff(visitor):
    staff = visitor()
    staff.log_in()
    return staff
