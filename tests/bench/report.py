"""The lines that the benchmark prints."""


def report(what, measured, figure, limit=None, unit="x", at_least=False):
    is_met = limit is None or (figure >= limit if at_least else figure <= limit)
    bound = "" if limit is None else f"{'at least' if at_least else 'at most'} {limit:g}{unit}"
    decimals = 2 if figure < 100 else 0
    line = f"{what:<56}{measured:>10}{figure:>9.{decimals}f}{unit:<3} {bound:<18}"
    print(line if is_met else f"{line}MISSED", flush=True)


def ratio(what, seconds, yardstick, limit=None):
    report(what, f"{seconds * 1000:.1f} ms", seconds / yardstick, limit)
