"""A QR code in half blocks, two squares to a cell.

The blocks are the light squares, so that the code is the right way round on a dark terminal that shows no colour.
"""

from functools import lru_cache

import segno

from .rows import Row

MIXED, LIGHT = "qr-mixed", "qr-light"  # looks: white on black, and white on white, which leaves no gap between rows
_QUIET_ZONE = 4  # squares, as the standard asks
_BLOCKS = {(0, 0): ("█", LIGHT), (0, 1): ("▀", MIXED), (1, 0): ("▄", MIXED), (1, 1): (" ", MIXED)}  # 1 is dark


@lru_cache(maxsize=16)
def qr_code(text: str) -> tuple[Row, ...]:
    """Return the smallest code that holds the text. Up to 78 bytes fit in 41 columns and 21 rows."""
    lines = [[*line] for line in segno.make_qr(text, error="L").matrix_iter(border=_QUIET_ZONE)]
    lines.append(lines[-1])  # a side has an odd number of squares
    return tuple(
        tuple(_BLOCKS[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(lines[::2], lines[1::2], strict=True)
    )
