import hashlib
import io
import json
import random
import zipfile

import pytest

from trackrecord.errors import InputError
from trackrecord.publish import editions
from trackrecord.publish.editions import Edition, pack, read_all, write
from trackrecord.settings import Settings, SiteSettings

SUMMARY = b'{"format": 1, "subjects": [{"id": "bees", "phrases": ["honey bees"]}]}'
FILES = {"index.html": b"<p>Frozen", ".nojekyll": b"", "data/report.json": SUMMARY}
EDITION = Edition(2023, "Trends, 2023 edition.", FILES)


@pytest.fixture
def frozen(tmp_path):
    return write(tmp_path, EDITION, force=False)


def repack(path, change):
    """Let `change(members, manifest)` edit an edition's file."""
    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members.pop("edition.json"))
    change(members, manifest)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in {"edition.json": json.dumps(manifest), **members}.items():
            archive.writestr(name, data)


def test_editions_read_back_oldest_first(tmp_path, frozen):
    earlier = Edition(2021, "Earlier.", FILES)
    write(tmp_path, earlier, force=False)
    (frozen.parent / "README.md").write_text("Our editions")
    assert read_all(tmp_path) == [earlier, EDITION]
    assert read_all(tmp_path, before=2023) == [earlier]
    assert read_all(tmp_path)[1].subjects == {"bees": ["honey bees"]}


def test_the_file_holds_nothing_of_the_clock_or_of_the_files_order():
    packed = pack(EDITION)
    assert packed == pack(Edition(2023, EDITION.citation, dict(reversed(FILES.items()))))
    members = zipfile.ZipFile(io.BytesIO(packed)).infolist()
    assert {member.date_time for member in members} == {(1980, 1, 1, 0, 0, 0)}


def test_an_edition_is_replaced_only_by_force(tmp_path, frozen):
    other = Edition(2023, "Other.", FILES)
    with pytest.raises(InputError, match="--force"):
        write(tmp_path, other, force=False)
    assert read_all(tmp_path) == [EDITION]
    write(tmp_path, other, force=True)
    assert read_all(tmp_path) == [other]
    assert {path.name for path in frozen.parent.iterdir()} == {"2023.zip", "2023.txt"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda files, _: files.update({"site/index.html": b"!"}), "index.html does not match"),
        (lambda files, _: files.pop("site/index.html"), "site/index.html was removed"),
        (lambda files, _: files.update({"site/new.html": b""}), "site/new.html was added"),
        (lambda _, manifest: manifest.pop("files"), "damaged"),
        (lambda _, manifest: manifest.update(format="one"), "damaged"),
        (lambda _, manifest: manifest.update(format=3, files=None), "format 3, which is newer"),
        (lambda _, manifest: manifest.update(year=2019), "Rename it 2019.zip"),
    ],
)
def test_an_altered_edition_is_refused_by_name(tmp_path, frozen, change, message):
    repack(frozen, change)
    with pytest.raises(InputError, match=message) as caught:
        read_all(tmp_path)
    assert str(frozen) in str(caught.value)


@pytest.mark.parametrize("name", ["../../index.html", "/root.html", "..\\up", "C:/x", "a/../../b"])
def test_a_path_that_leads_outside_is_refused_despite_its_checksum(tmp_path, frozen, name):
    def add(members, manifest):
        members[f"site/{name}"] = b""
        manifest["files"][name] = hashlib.sha256(b"").hexdigest()

    repack(frozen, add)
    with pytest.raises(InputError, match="leads outside its folder"):
        read_all(tmp_path)


def test_an_edition_past_the_size_limit_is_not_unpacked(tmp_path, frozen, monkeypatch):
    monkeypatch.setattr(editions, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(InputError, match="would unpack to over"):
        read_all(tmp_path)


def test_a_misnamed_edition_is_not_passed_over(tmp_path, frozen):
    frozen.rename(frozen.with_name("2023 (copy).zip"))
    with pytest.raises(InputError, match="Rename it"):
        read_all(tmp_path)


def test_any_damage_is_either_refused_or_without_effect(tmp_path, frozen):
    whole, rng, refused = frozen.read_bytes(), random.Random(1), 0
    for place in range(len(whole)):
        flipped = bytearray(whole)
        flipped[place] ^= rng.randrange(1, 256)
        for damaged in (flipped, whole[:place]):
            frozen.write_bytes(damaged)
            try:
                assert read_all(tmp_path) == [EDITION]
            except InputError:
                refused += 1
    assert refused > len(whole)


def test_an_edition_may_link_out_only_to_pages_that_will_last():
    links = ("../../index.html", "../index.html", "../2021/index.html", "../../topics/a.html")
    page = "".join(f'<a href="{link}">' for link in links).encode()
    [warning] = editions.broken_links(
        Edition(2023, "", {"index.html": page}), [Edition(2021, "", FILES)]
    )
    assert "to topics/a.html" in warning


def test_a_citation_uses_what_the_settings_give():
    site = SiteSettings(authors=("The chairs", "ALOFT Inc."), base_url="https://example.org/t/")
    assert editions.citation(Settings(title="Trends", site=site), ["A"], 2023) == (
        "The chairs, ALOFT Inc. Trends, 2023 edition. "
        "https://example.org/t/editions/2023/index.html"
    )
    assert editions.citation(Settings(), ["A", "B"], 2023) == "Trends at A, B, 2023 edition."


def test_archiving_again_removes_what_a_killed_run_left(tmp_path):
    (tmp_path / "editions").mkdir()
    (tmp_path / "editions/.2019.zip.77.partial").write_bytes(b"PK")
    assert editions.read_all(tmp_path) == []
    editions.write(tmp_path, editions.Edition(2019, "Cite me.", {}), force=False)
    assert {path.name for path in (tmp_path / "editions").iterdir()} == {"2019.zip", "2019.txt"}
