"""The players' terminals, and serving them."""
