"""Reads one record from a TOML file such as a campaign keeps, alone or in that campaign's folder."""

from ...rules.model.campaign import KIND_OF
from ...rules.model.records import Area, Category, Individual, Record
from ...rules.model.refusal import Refusal
from ...rules.model.shelf import key_of
from ...storage.files import layout, parse_cache, reading
from ..parsing.document import Document


def read(document: Document) -> None:
    """Add the file's record to its findings. If no kind is given, the keys must leave no doubt."""
    path, data, findings = document.path, document.text.encode(), document.findings
    if root := document.campaign:  # read as that campaign would: the folder gives the kind, whatever the user says
        if not (file := parse_cache.from_disk(root, path.relative_to(root).as_posix(), parse_cache.UNSTAMPED, None)):
            return
        if not isinstance(file.value, Record):
            raise Refusal(file.problems[0].text)
        record, warnings, old_keys = file.value, [problem.text for problem in file.problems], file.old_keys
    elif not (keys := reading.parse(data)):
        findings.note_empty_file()
        return
    elif path.name in (layout.SETTINGS, layout.TABLE) and not document.kind:
        raise Refusal("it holds a campaign's settings or table, not a record: import the campaign's folder")
    else:
        kind = document.kind or (Individual if path.parent.name == layout.COPIES else _kind_of_keys(keys))
        record, warnings, old_keys = reading.load_with_old_keys(data, kind)
    findings.records.append(record)
    findings.old_keys[key_of(record)] = old_keys
    for warning in warnings:
        findings.note(warning.replace("kept but ignored", "left behind"))


def _kind_of_keys(keys: dict[str, object]) -> type[Record]:
    fits = {kind: len(keys.keys() & set(kind.__struct_fields__)) for kind in KIND_OF}
    best = [kind for kind, fit in fits.items() if fit == max(fits.values())]
    goods = keys.get("items")
    if set(best) == {Area, Category} and isinstance(goods, list):  # things on a floor have counts, and goods do not
        best = best if any(isinstance(good, dict) and "count" in good for good in goods) else [Category]
    if len(best) > 1:
        raise Refusal(f"its kind could be {' or '.join(KIND_OF[kind] for kind in best)}: say which, with the kind")
    return best[0]
