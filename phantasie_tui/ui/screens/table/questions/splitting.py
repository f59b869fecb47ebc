"""The questions behind the key that splits the experience: for which of the defeated, and among whom."""

from .....commands.language.builder import command
from .....rules.bookkeeping import experience, lists
from .....rules.model.refusal import Refusal
from ....base.campaign_screen import CampaignScreen
from ....widgets.picker import MultiChoice, Option


def split_experience(screen: CampaignScreen) -> None:
    """The offered split. Either list can be changed, and Enter twice takes it as it stands."""
    campaign = screen.campaign
    bounties, survivors = experience.defeated(campaign), experience.survivors(campaign)
    if not bounties:
        raise Refusal("Nobody has been defeated since the last split, so there is no experience to pay")

    def among(defeated: list[str]) -> None:
        def pay(players: list[str]) -> None:
            screen.run(command("finish for {} to {}", defeated, players))

        total = sum(bounty.value for bounty in bounties if bounty.name in defeated)
        options = [Option(b.name, b.name) for b in lists.seated(campaign) if b.name not in defeated]
        screen.pick(
            MultiChoice(f"Split {total} among", options, pay, "Enter pays. Space changes who shares.", survivors)
        )

    options = [Option(bounty.name, bounty.name, str(bounty.value)) for bounty in bounties]
    help = "Enter takes these as the defeated. Space changes who counts."
    screen.pick(MultiChoice("Experience for", options, among, help, [bounty.name for bounty in bounties]))
