"""The commands of a fight: the lists, turns, manoeuvres, monsters, forecasts and playtests."""
