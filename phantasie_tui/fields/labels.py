"""The labels that are made from keys."""


def label_of(key: str) -> str:
    """Return how a statistic or a track is written: Hand-to-eye, Pole Arm."""
    return "Pole Arm" if key == "pole_arm" else key.replace("_", "-").capitalize()
