"""What a monster would do. The referee can always do otherwise."""

from .choosing import Move, propose
from .playing import auto, play

__all__ = ["Move", "auto", "play", "propose"]
