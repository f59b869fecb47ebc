"""The fields that make a journal entry a thread."""

from ..rules.model import moments
from ..rules.model.campaign import Campaign
from .field import Field
from .forms import Choice, Form, Whole


class When(Form[str]):
    def read(self, text: str, label: str, campaign: Campaign | None) -> str:
        words = " ".join(text.lower().split())
        if words == "never":
            return ""
        moments.check(words)
        return words

    def say(self, value: str, campaign: Campaign | None = None) -> str:
        return value


THREAD = (
    Field("state", "State", "Blank, or for a thread open, done or failed.", Choice(("", "open", "done", "failed"))),
    Field("due", "Due", "When the clock stops for it, such as 3d, dawn or day 3 23:59.", When()),
    Field("worth", "Worth", "The experience that is split when it is done.", Whole()),
)
