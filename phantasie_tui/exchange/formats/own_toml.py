"""Our own TOML files as the source of an import, alone or in another campaign's folder."""

from pathlib import Path

from ...rules.campaign import KIND_OF
from ...rules.records import Area, Category, Individual, Record
from ...rules.refusal import Refusal
from ...storage import files, layout, reading
from .legacy.findings import Findings


def read_campaign_file(root: Path, path: Path, findings: Findings) -> None:
    file = files.from_disk(root, path.relative_to(root).as_posix(), files.UNSTAMPED, None)
    for problem in file.problems if file else ():
        if problem.warning:
            findings.note(_not_kept(problem.text))
        else:
            findings.problem(problem.text)
    if file and file.value is not None:
        findings.records.append(file.value)


def _not_kept(warning: str) -> str:
    return warning.replace("kept but ignored", "left behind")


def read_record(data: bytes, path: Path, kind: type[Record] | None, findings: Findings) -> None:
    """With no `kind`, the keys must leave no doubt."""
    keys = reading.parse(data)
    if not keys:
        findings.note("it is empty, so it was skipped")
        return
    if path.name in (layout.SETTINGS, layout.TABLE) and not kind:
        raise Refusal("it holds a campaign's settings or table, not a record: import the campaign's folder")
    kind = kind or (Individual if path.parent.name == layout.COPIES else _kind_of_keys(keys))
    record, warnings = reading.load(data, kind)
    findings.records.append(record)
    for warning in warnings:
        findings.note(_not_kept(warning))


def _kind_of_keys(keys: dict[str, object]) -> type[Record]:
    fits = {kind: len(keys.keys() & set(kind.__struct_fields__)) for kind in KIND_OF}
    best = [kind for kind, fit in fits.items() if fit == max(fits.values())]
    goods = keys.get("items")
    if set(best) == {Area, Category} and isinstance(goods, list):  # things on a floor have counts, and goods do not
        best = best if any(isinstance(good, dict) and "count" in good for good in goods) else [Category]
    if len(best) > 1:
        raise Refusal(f"its kind could be {' or '.join(KIND_OF[kind] for kind in best)}: say which, with the kind")
    return best[0]
