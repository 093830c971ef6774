"""What `serve` redoes after an edit, and that it shows what `build` would write."""

import json

import pytest

from trackrecord.build import Inputs, open_pool, run
from trackrecord.progress import Listener
from trackrecord.publish.preview import Preview
from trackrecord.serving import Session

LABELS = """
subjects = [{ about = ["SUBJECT"], name = "Our subject" }]
concepts = [{ name = "Working kites", wordings = ["cargo kite", "kite turbine"] }]
"""


@pytest.mark.usefixtures("small_site")
def test_an_edit_redoes_only_what_it_bears_on_and_shows_what_a_build_would_write(content):
    def pools(listener, *, memory, here):
        """What is done in this process stays out of the cache, for `build` to do again."""
        opened.append(open_pool(1, not here, None, listener, memory=memory, here=here))
        return opened[-1]

    def edit(name, text):
        (content / name).parent.mkdir(parents=True, exist_ok=True)
        (content / name).write_text(text)
        opened.clear()
        session.rebuild()
        return preview.sites[-1].files

    inputs, opened = Inputs((content,)), []
    with Preview(0, pytest.fail) as preview, Session(inputs, preview, pools, Listener()) as session:
        before = edit("pages/foreword.md", "First words")
        main = '{% extends "base.html" %}{% block head %}<!--ours-->{% endblock %}'
        assert b"<!--ours-->" in edit("theme/templates/main.html", main)["methods.html"]
        assert opened == [] and b"<!--ours-->" not in before["methods.html"]

        subject = json.loads(before["data/report.json"])["subjects"][0]["phrases"][0]
        edit("labels.toml", LABELS.replace("SUBJECT", subject))
        session.finish(lambda: True)
        served = dict(preview.sites[-1].files)
        with open_pool(1, True, None, Listener()) as pool:
            assert served == run(inputs, None, pool).files
        assert b"Our subject" in served["subjects/index.html"]
        assert not any("read" in each.timings.phases for each in opened)
        stages = [stage for each in opened for stage in each.timings.stages.values()]
        redone = {each.name for each in stages if each.cached < each.steps}
        assert "review" in redone and "text" not in redone

        edit("labels.toml", LABELS.replace("SUBJECT", subject).replace("Our", "Another"))
        stages = [stage for each in opened for stage in each.timings.stages.values()]
        assert stages and all(each.cached == each.steps for each in stages)

        papers = (content / "papers/aloft.csv").read_text()
        edit("papers/aloft.csv", papers)
        assert "read" in opened[0].timings.phases
