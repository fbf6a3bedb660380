"""The veil between the record and whatever the players read. Only their reader applies it.

It is an allow-list. State, events and commands are each built anew from the fields that are marked or named for the
players, so a new one stays hidden until it is declared otherwise.
"""
