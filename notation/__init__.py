"""Text to values and back: lines, scripts, BCDice, character sheets and rule files."""
