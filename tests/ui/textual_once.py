"""What Textual works out afresh for each app, worked out once for the hundreds of apps that the tests start.

Each is a pure function of its arguments, so an app is styled just as the console is.
"""

from textual import _callback
from textual.css import stylesheet
from textual.design import ColorSystem
from textual.message_pump import MessagePump

from phantasie_tui.ui.terminal.private import SteadyScreen

_parse_rules, _generate = stylesheet.Stylesheet._parse_rules, ColorSystem.generate
_count_parameters = _callback._count_parameters
_get_dispatch_methods = MessagePump._get_dispatch_methods
_apply, _style_of = stylesheet.Stylesheet.apply, SteadyScreen.style_of
_rules, _colours, _counts, _handlers, _matches, _looks = {}, {}, {}, {}, {}, {}
_NOTED_OF_A_MATCH = "_has_hover_style", "_has_focus_within", "_has_order_style", "_has_odd_or_even"


def _parse_rules_once(sheet, css, **options):
    key = css, tuple(options.items()), tuple(sheet._variables.items())
    if key not in _rules:
        _rules[key] = _parse_rules(sheet, css, **options)
    return _rules[key]


def _generate_once(system):
    key = repr(vars(system))
    if key not in _colours:
        _colours[key] = _generate(system)
    return dict(_colours[key])


def _count_parameters_once(function):
    if hasattr(function, "__wrapped__") or not hasattr(function, "__code__"):
        return _count_parameters(function)
    key = function.__code__, type(function)  # a bound method has one parameter less
    if key not in _counts:
        _counts[key] = _count_parameters(function)
    return _counts[key]


def _get_dispatch_methods_once(pump, name, message):
    if message._no_default_action:
        return
    key = type(pump), name, type(message)  # the console has no handler that goes by a selector
    if key not in _handlers:
        _handlers[key] = [(owner, bound.__func__) for owner, bound in _get_dispatch_methods(pump, name, message)]
    for owner, method in _handlers[key]:
        if message._no_default_action:
            return
        yield owner, method.__get__(pump, owner)


def _apply_once(sheet, node, *, animate=False, cache=None):
    """Textual keeps a match among siblings, where it finds that safe. This keeps it for the like node of any app."""
    path = ((type(up), up._id, frozenset(up._classes), up._pseudo_classes_cache_key) for up in node.ancestors_with_self)
    key = *path, tuple(sheet.source), tuple(sheet._variables.values()), node.app.native_ansi_color
    if match := _matches.get(key):
        vars(node).update(match[1])
        sheet.replace_rules(node, match[0], animate=animate)
        sheet._process_component_classes(node)
    else:
        _apply(sheet, node, animate=animate, cache=(kept := {}))
        for rules in kept.values():
            _matches[key] = rules, {name: getattr(node, name) for name in _NOTED_OF_A_MATCH}


def _style_of_once(screen, look):
    if look not in screen._looks:
        key = look, screen.app.theme, screen.app.native_ansi_color, screen.styles.background, screen.styles.color
        screen._looks[look] = _looks[key] = _looks.get(key) or _style_of(screen, look)
    return screen._looks[look]


def install():
    stylesheet.Stylesheet.apply, SteadyScreen.style_of = _apply_once, _style_of_once
    MessagePump._get_dispatch_methods = _get_dispatch_methods_once
    stylesheet.Stylesheet._parse_rules = _parse_rules_once
    ColorSystem.generate = _generate_once
    _callback._count_parameters = _count_parameters_once


def uninstall():
    stylesheet.Stylesheet.apply, SteadyScreen.style_of = _apply, _style_of
    MessagePump._get_dispatch_methods = _get_dispatch_methods
    stylesheet.Stylesheet._parse_rules = _parse_rules
    ColorSystem.generate = _generate
    _callback._count_parameters = _count_parameters
