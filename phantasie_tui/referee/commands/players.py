"""Speaking to the players' terminals."""

PURPOSE = "Players"
