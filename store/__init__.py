"""The only writer: the combat aggregate on eventsourcing, with its history, chain and seed."""
