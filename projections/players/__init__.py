"""The players' view: the one projection between the record and whatever the players read.

It is an allow-list. State, events and commands are each built anew from the fields named here, so a new event,
command or field stays hidden until it is added. The views are then made from these copies, and cannot show what they
were never given.
"""
