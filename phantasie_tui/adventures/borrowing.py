"""What an adventure uses of the shipped library, for a campaign whose own copy is older or has less."""

from collections.abc import Sequence

from ..exchange.merging.choosing import named_by, sellers_among
from ..rules.model.campaign import Campaign
from ..rules.model.changes import replace
from ..rules.model.records import Category, Record
from ..rules.model.shelf import Key, fold, key_of


class Borrowing:
    """`lent` is the campaign with all that it lacks, for an import to be read against."""

    def __init__(self, campaign: Campaign, library: Sequence[Record]) -> None:
        on_sale = sellers_among(campaign.shelf(Category).sorted())
        self._lacking: dict[Key, Record] = {}
        restocked = []
        for record in library:
            ours = campaign.shelf(type(record)).get(record.name)
            if isinstance(record, Category):  # a good of his own keeps its meaning
                record = replace(record, items=tuple(good for good in record.items if fold(good.name) not in on_sale))
                if isinstance(ours, Category):
                    restocked.append(replace(ours, items=(*ours.items, *record.items)))
            if not ours:
                self._lacking[key_of(record)] = record
        self.lent = campaign.put(*self._lacking.values(), *restocked)

    def used_by(self, records: Sequence[Record]) -> list[Record]:
        """Return the lacking records that these name, and those that they name in turn."""
        own = {key_of(record) for record in records}
        lacking = {key: record for key, record in self._lacking.items() if key not in own}
        merged, sellers, users = self.lent.put(*records).unguarded(), sellers_among(lacking.values()), list(records)
        for record in users:
            users += [lacking.pop(key) for key, _ in named_by(merged, record, sellers) if key in lacking]
        return users[len(records) :]
