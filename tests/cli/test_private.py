"""The private build, and submissions that declare no track."""

import csv
import shutil
import subprocess
from collections import Counter

import pytest

from tests.support.markup import inflated
from tests.support.processes import contents, invoke
from tests.support.reading import write
from trackrecord.settings import PRIVATE_NOTICE


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_a_private_build_shows_all_counts_and_no_text(
    content, small_site, session_cache, monkeypatch
):
    monkeypatch.chdir(content.parent)
    papers = [each for each in rows(content / "papers/aloft.csv") if each["year"] == "2025"]
    (content / "submissions").mkdir()
    with (content / "submissions/aloft-2025.csv").open("w", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["title", "abstract", "decision", "keywords"])
        for n, each in enumerate(papers):  # and a rejected twin of each
            table.writerow([each["title"], each["abstract"], "accept", "kites"])
            said = "reject" if n else "desk reject: Zyzzyva"
            table.writerow([each["title"] + " Zyzzyva", each["abstract"], said, "kites"])
    settings = (content / "report.toml").read_text() + 'keywords.list = ["Kites", "<b>Moon"]'
    page = "{{ table: decisions-aloft }}\n\n{{ table: unused-in-submissions-aloft }}"
    own = {"report.toml": settings, "pages/ours.md": page}
    write(content, own | {"theme/templates/search.html": "<html><body>Ours</body></html>"})
    assert "Do not publish" in invoke("build", "--private").stdout

    site = content.parent / "private"
    files = contents(site)
    assert not (content.parent / "site").exists()
    assert all(PRIVATE_NOTICE.encode() in files[path] for path in files if path.endswith(".html"))
    kept = files | contents(session_cache)
    assert not [path for path in kept if b"zyzzyva" in inflated(kept[path]).lower()]
    own = files["data/submissions.csv"]
    assert [path for path in kept if own in kept[path]] == ["data/submissions.csv"]
    tracks = [each for each in rows(site / "data/submissions.csv") if each["submitted"] != "0"]
    assert all(int(each["submitted"]) == 2 * int(each["accepted"]) for each in tracks)
    assert Counter(each["inferred"].lower() for each in tracks) == {"true": 6}
    assert b"inferred from their text" in files["tracks/index.html"]
    ours = next(data for path, data in files.items() if path.endswith("ours.html")).decode()
    assert 'Desk rejection</td><td class="n" data-value="1">' in ours
    assert ">&lt;b&gt;Moon</li>" in ours
    if shutil.which("git"):
        subprocess.run(["git", "init", "-q"], check=True)
        assert not subprocess.check_output(["git", "status", "--porcelain", "private"])


@pytest.mark.parametrize("output", ["site", "site/inner", "a/site", "www", "www/.inner", "pages"])
def test_it_never_goes_where_it_may_be_published(content, monkeypatch, output):
    monkeypatch.chdir(content.parent)
    write(content.parent, {"www/.trackrecord": '{"files": []}', "pages/CNAME": "example.org"})
    before = contents(content.parent)
    assert "may be published" in invoke("build", "--private", "-o", output).stderr
    assert contents(content.parent) == before


def test_it_cannot_be_frozen_nor_be_set_for_a_workflow_or_for_share(content):
    assert "cannot be frozen" in invoke("archive", content, "--private").stderr
    assert "build --private" in invoke("archive", content, "--set", "private=true").stderr
    write(content, {"report.toml": "private = true"})
    assert "build --private" in invoke("share", content).stderr
    assert not {"editions", "public"} & {path.name for path in content.iterdir()}
