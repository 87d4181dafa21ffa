"""The index that spares cards and the dreamer a full replay must not change what a guard fires on."""

import pytest
from transcripts import call, save

from lessonguard.history.past import Past
from lessonguard.history.replay import replay
from lessonguard.history.stream import History
from lessonguard.match.guard import Guard

CALLS = [
    call("/a", "zap test", id="coloured", output="\x1b[31mNo\x1b[0m tests found"),
    call("/a", "z'a'p test", id="quoted", output="12 passed"),
    call("/a", "echo x >> vendor/a.py", id="redirected"),
    call("/a", {"file_path": "/a/vendor/a.py", "content": "x"}, id="written", tool="Write"),
    call("/a", {"team": "nobody"}, True, id="filed", tool="mcp__tracker__create", output="No such team"),
    call("/a", "zap test --all", id="unfinished")[:1],
]


@pytest.mark.parametrize(
    ("tools", "fields", "fires", "undecided"),
    [
        (["Bash"], {"pattern": r"^zap test"}, ["coloured", "quoted", "unfinished"], 0),
        (["Bash"], {"pattern": r"^zap test", "output": "No tests found"}, ["coloured"], 1),
        (["Edit", "Write"], {"paths": ["vendor/**"]}, ["redirected", "written"], 0),
        (["mcp__tracker__*"], {"output": "no such team"}, ["filed"], 0),
    ],
)
def test_the_index_finds_what_a_replay_finds(project, tools, fields, fires, undecided):
    guard = Guard(tools, fields, "x")
    past = Past(History([save("/a", *CALLS)]))
    hits = past.hits(guard)
    assert [event.id for event, hit in hits if not hit.is_undecided] == fires
    assert len(hits) == len(fires) + undecided
    tally = replay([guard], past.steps).guards["x"]
    assert (tally.call_ids, tally.undecided) == (fires, undecided)
