"""Searching the story."""

from ...rules.model.written_links import without_link_marks
from ...story import search
from ..language.call import Call
from ..language.registry import commands_for
from ..language.slowness import Slow

command = commands_for("Story", "look")
MOST_HITS = 100


@command("find WORDS", slow=Slow(lambda referee, _: not search.is_ready(referee)))
def find(call: Call) -> None:
    """Search all prose, notes, talk and the log for sentences with these words, whatever their case and accents."""
    words = call.line.rest("what to find")
    call.line.end()
    hits = search.hits(call.referee, words, MOST_HITS)
    found = [{"kind": hit.kind, "name": hit.name, "text": without_link_marks(hit.text)} for hit in hits]
    call.data["hits"] = found
    call.text += [f"{hit['name']}: {hit['text']}" for hit in found] or ["Nothing has all those words: try fewer."]
    if len(hits) == MOST_HITS:
        call.text.append(f"These are the best {MOST_HITS}. Another word narrows them.")
