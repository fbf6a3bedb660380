"""The largest input that is accepted. All are far above real use; past one, the refusal is immediate."""

COMBATANTS = 500
MAP_SIDE = 200
POINTS = 99_999  # HP, MP, damage and any other amount
SKILL = 999  # skills, characteristics and modifiers
DICE = 200  # in one expression
SIDES = 10_000
SHOTS = 200  # or attacks, in one line
ITEMS = 100  # or effects, on one combatant
ZONES = 26  # on the map at once, each drawn as a letter
DEFINITIONS = 2_000  # in one section of a rule file, or keys in one of them
WORDS = 500  # keys, names or repeats of an option, in one line
WAYPOINTS = 50  # of one move
SQUARES = 2 * MAP_SIDE**2  # in one line's rectangles, however they overlap
NAME_LENGTH = 64
TITLE_LENGTH = 128
TEXT_LENGTH = 10_000  # of a note or a reason
LINE_LENGTH = 1_000_000  # an exported `new` carries the table's whole rule file
FILE_BYTES = 64 * 1024 * 1024  # a script; event exports stream, and have no limit
DOCUMENT_BYTES = 1024 * 1024  # a sheet or a rule file
SQL_SECONDS = 5
SQL_MEGABYTES = 256  # of memory, for its sorts and the like
SQL_ROWS = 100_000
SQL_CHARACTERS = 32_000_000  # in one result
