import pytest

from tests.support.reports import make_report, site_of


@pytest.fixture(scope="session")
def report():
    return make_report()


@pytest.fixture(scope="session")
def site(report):
    return site_of(report)


@pytest.fixture
def folder_with(tmp_path):
    """Makes a content folder from files' names and their text or bytes."""

    def make(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path

    return make
