"""`trackrecord match`, top to bottom: read, propose, write.

None of it is a cached step, since a step's result would hold the submissions' words.
"""

import os
from collections.abc import Callable
from dataclasses import replace

from trackrecord.content import SETTINGS_FILE, Content, open_content
from trackrecord.errors import InputError
from trackrecord.matching import folder
from trackrecord.matching.inputs import Request, read_inputs
from trackrecord.matching.page import page
from trackrecord.matching.proposal import Embed, Proposal, propose
from trackrecord.matching.tables import tables
from trackrecord.matching.uploads import Uploads
from trackrecord.progress import Listener


def match(
    request: Request, listener: Listener, model: Callable[[Content], Embed | None]
) -> Proposal:
    """`model` gives the sentence model that the settings name, if any."""
    content = _open(request)
    folder.check(request.output, request.paths)
    embed = model(content)
    proposal = propose(read_inputs(request, content, listener), embed, listener.note)
    for remark in proposal.remarks():
        listener.note(remark)
    listener.note("Writing…")
    (files, left_out), uploads = tables(proposal), Uploads(proposal)
    files, left_out = files | uploads.files, left_out + uploads.notes
    folder.write({"index.html": page(proposal, files, left_out), **files}, request.output)
    for message in left_out:
        listener.note(message)
    return proposal


def _open(request: Request) -> Content:
    """The settings are those of a content folder among the past papers, with --set over them."""
    if request.max_load and request.min_load > request.max_load:
        raise InputError(f"--min-load {request.min_load} is above --max-load {request.max_load}.")
    for path in request.paths:
        if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a bad name)
            raise InputError(f"{path} does not exist, or cannot be read. Check its spelling.")
    for path in request.submissions:
        if os.path.isfile(path / SETTINGS_FILE):  # noqa: PTH113
            raise InputError(
                f"{path} is a content folder. Name the files of submissions, and give it as "
                "--papers."
            )
    content = open_content(request.papers or request.submissions, request.overrides)
    return content if request.papers else replace(content, sources=())
