from types import SimpleNamespace

import pytest

from underlay.cli import main


@pytest.fixture(autouse=True, scope="session")
def _no_endpoint_of_the_developers():
    with pytest.MonkeyPatch.context() as patch:
        for name in ("ENDPOINT", "MODEL", "API_KEY", "TIMEOUT"):
            patch.delenv(f"UNDERLAY_{name}", raising=False)
        yield


@pytest.fixture
def underlay(capsys):
    """Runs the command line in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return SimpleNamespace(status=stop.value.code, out=printed.out, err=printed.err)

    return run
