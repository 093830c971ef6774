import shutil
import subprocess

import pytest
import yaml

from tests.support.processes import contents, invoke
from tests.support.starter import STARTER
from trackrecord.content import open_content

SOURCE = 'git+https://example.org/trackrecord.git@v1#egg="$x"'


def test_the_starter_is_copied_whole_beside_dot_files(tmp_path):
    (tmp_path / ".gitignore").write_text("mine")
    assert invoke("init", tmp_path).exit_code == 0
    assert contents(tmp_path) == {".gitignore": b"mine", **contents(STARTER)}


def test_an_example_is_a_content_folder_that_is_ready_to_fetch(tmp_path):
    result = invoke("init", tmp_path / "a" / "b", "--example", "acl-emnlp")
    assert "trackrecord fetch" in result.stdout
    assert open_content([tmp_path / "a" / "b"]).settings.fetch


@pytest.mark.parametrize(
    ("folder", "options", "message"),
    [
        (".", (), "is not empty"),
        (".", ("--github-pages", SOURCE), "is not empty"),
        ("notes.txt", (), "Name a new folder"),
        ("notes.txt/below", (), "Cannot write"),
        ("new", ("--example", "../cli"), "Choose from: acl-emnlp"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, folder, options, message):
    (tmp_path / "project").mkdir()
    (tmp_path / "project" / "notes.txt").write_text("mine")
    result = invoke("init", tmp_path / "project" / folder, *options)
    assert (result.exit_code, message in result.stderr) == (1, True)
    assert contents(tmp_path) == {"project/notes.txt": b"mine"}


def test_the_workflow_goes_to_the_top_of_the_repository(tmp_path):
    (tmp_path / ".git").mkdir()
    folder = tmp_path / "reports" / "our trends"
    invoke("init", folder, "--example", "acl-emnlp", "--github-pages", SOURCE)
    workflow = yaml.safe_load((tmp_path / ".github/workflows/trackrecord.yml").read_text())
    assert workflow["env"] == {"INSTALL_FROM": SOURCE, "CONTENT": "reports/our trends"}
    assert {"run": 'pip install "$INSTALL_FROM"'} in workflow["jobs"]["publish"]["steps"]
    [build] = [step for step in workflow["jobs"]["publish"]["steps"] if "env" in step]
    assert 'site.base_url="$BASE_URL"' in build["run"]
    assert build["env"] == {"BASE_URL": "${{ steps.pages.outputs.base_url }}"}


def test_a_workflow_can_be_added_later_but_is_never_overwritten(content, tmp_path):
    before = contents(content)
    assert invoke("init", content, "--github-pages", "./first.whl").exit_code == 0
    assert "already exists" in invoke("init", content, "--github-pages", "./second.whl").stderr
    assert "./first.whl" in (tmp_path / ".github/workflows/trackrecord.yml").read_text()
    assert contents(content).items() > before.items()


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_the_workflow_passes_actionlint(content, tmp_path):
    invoke("init", content, "--github-pages", SOURCE)
    workflow = tmp_path / ".github/workflows/trackrecord.yml"
    checked = subprocess.run(["actionlint", workflow], capture_output=True, text=True)
    assert (checked.returncode, checked.stdout) == (0, "")
