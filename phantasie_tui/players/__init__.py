"""The players' screens, in a terminal or a browser, and serving them."""
