import subprocess
import sys

import pytest
import world
from hypothesis import HealthCheck, settings

import lexrel

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXREL_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def model():
    return lexrel.train(
        world.lexicon(), vectors=world.vectors(), settings=lexrel.Settings(threads=1)
    )


@pytest.fixture(scope="session")
def model_path(model, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "world"
    model.save(path)
    return path


@pytest.fixture(scope="session")
def english():
    return lexrel.load()


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def cli(tmp_path):
    """Runs the real command, and checks its exit code and that no traceback shows."""

    def run(*arguments, code=0, **options):
        command = [sys.executable, "-m", "lexrel", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, **options)
        assert "Traceback" not in done.stderr and done.returncode == code, done.stderr
        return done

    return run


def pytest_make_parametrize_id(val, argname):
    """An archive's bytes hold the time, and parallel workers must agree on each test's name."""
    return argname if isinstance(val, bytes) else None
