"""The fields of a spell and of a magic item."""

from typing import get_args

from ..rules.model import limits
from ..rules.model.values import STATISTICS, Moves, Sense, Shape, Special
from .field import Field
from .forms import Amount, Choice, Flag, Name, Prose, Text, Time, Whole
from .parts import (
    FEET,
    GOODS,
    NAME,
    RESISTS,
    SIGNED,
    SPELL,
    numbers,
)

SPELL_FIELDS = (
    NAME,
    Field("level", "Level", "The magic level that a caster needs.", Whole()),
    Field("cost", "Cost", "Spell points to cast it. Blank is its level.", Whole(optional=True), beside=True),
    Field("casting_time", "Casting Time", "Such as 6s. Blank is the usual 5s. The nimble are quicker.", Time()),
    Field(
        "duration",
        "Duration",
        "Such as 1m. Blank is instant, or until ended if it has lasting effects.",
        Time(),
        beside=True,
    ),
    Field("description", "Description", "What the players see and hear.", Prose()),
    Field("referee_description", "Referee Description", "Shown to you alone when it is cast, to rule on.", Prose()),
    *numbers(
        "effect",
        "Effect: numbers or dice",
        "While it lasts, added to {}.",
        Amount(),
        "Changes life force at once: -4d10 harms, 2d8 heals.",
    ),
    Field(
        "targets",
        "Targets",
        "How many it usually catches. Tactics and the forecast aim at so many.",
        Whole(1),
        beside=True,
    ),
    Field(
        "check",
        "Check",
        "The statistic that a target checks to resist it.",
        Choice(("", *STATISTICS)),
        section="Resisting",
    ),
    Field("sphere", "Sphere", "Any word, such as mind, heat or poison. Resistance to it counts.", Text()),
    Field("check_modifier", "Check Modifier", "Added to the target's statistic. Below 0 is harder to resist.", SIGNED),
    Field("on_pass", "On Pass", "What a passed check does to the spell.", Choice(("negates", "halves")), beside=True),
    Field(
        "helpless", "Helpless", "Targets lose their turns and have maneuverability 0.", Flag(), section="While it lasts"
    ),
    Field("ends_on_damage", "Ends on Damage", "It ends for a target who is hurt, as sleep does.", Flag(), beside=True),
    Field("held", "Held", "Targets cannot walk or flee.", Flag()),
    Field("grips", "Grips", "It is the caster's hold: it ends when he falls, and can be escaped.", Flag(), beside=True),
    Field("speed", "Speed", "Percent: at 200 every action takes half the time.", Whole(1, limits.SPEED)),
    Field("unharmed", "Unharmed", "Blows do nothing to the targets, as to a statue.", Flag(), beside=True),
    Field("flies", "Flies", "Targets pass over the ground. Outdoors, blows reach them only after their own.", Flag()),
    Field("deaf", "Deaf", "Targets are easier to sneak up on.", Flag()),
    Field("dumb", "Dumb", "Targets cannot cast, though items and abilities work.", Flag(), beside=True),
    RESISTS,
    Field("life", "Life", "A change to life force at each tick: -1d4 is poison, 2 regenerates.", Amount()),
    Field("every", "Every", "The time between ticks, such as 10s.", Time(), beside=True),
    Field(
        "special",
        "Special",
        "Light, darkness, hide, reveal, charm (changes sides), revive or scan.",
        Choice(get_args(Special)),
    ),
    Field(
        "opens",
        "Opens",
        "The greatest difficulty of lock that it opens. Blank opens none.",
        Whole(-limits.WHOLE_NUMBER, optional=True),
    ),
    Field("identifies", "Identifies", "The players learn the magic items that its targets carry.", Flag()),
    Field("lifts_curses", "Lifts Curses", "Its targets can take off their cursed items.", Flag(), beside=True),
    Field("moves", "Moves", "It takes its targets to a cell in range, or a known place.", Choice(get_args(Moves))),
    Field("sense", "Sense", "A gaze spares the blind, and a song the deaf.", Choice(get_args(Sense)), beside=True),
    Field("parting", "Parting", "Told to you alone when it ends.", Prose()),
    Field(
        "range",
        "Grid Range",
        "Feet. 0 is within reach, and blank is the usual 60.",
        FEET,
        section="On a grid",
        on_grid=True,
    ),
    Field(
        "shape", "Grid Shape", "What it covers, friends and all.", Choice(get_args(Shape)), beside=True, on_grid=True
    ),
    Field("size", "Shape's Size", "Feet: a burst's radius, or a length. For ooze, cells.", Whole(), on_grid=True),
    Field("fades", "Burst Fades", "A burst does less towards its edge.", Flag(), beside=True, on_grid=True),
    Field("stopped_by", "Stopped By", "The spheres whose damage ends it, as heat does a web.", Name(), many=True),
    Field("ends", "Ends", "The names of the spells and modifiers that it lifts from its targets.", Name(), many=True),
)

MAGIC_ITEM = (
    NAME,
    Field("description", "Description", "What a close look shows.", Prose()),
    Field("referee_description", "Referee Description", "Told to you alone when it is equipped or used.", Prose()),
    Field("look", "Look", "What the players call it until it is identified, such as Cloudy Potion.", Text()),
    Field("cursed", "Cursed", "Once equipped, it stays on until its curse is lifted.", Flag()),
    *GOODS,
    *numbers("enchantment", "Enchantment, while equipped", "Added to {}.", life_force="Added to maximum life force."),
    RESISTS,
    Field(
        "charges",
        "Charges",
        "How many spells a new one releases. Blank never runs out.",
        Whole(optional=True),
        section="Held magic",
    ),
    Field("consumed", "Consumed", "It is gone with its last charge, like a potion or a scroll.", Flag(), beside=True),
    Field("spells", "Spells", "The spells that it holds. Releasing one needs no magic level.", SPELL, many=True),
)
