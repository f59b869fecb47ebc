"""Events, dice, sheets and reports put into words."""
