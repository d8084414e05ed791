"""The computer player, as plain functions. Randomness is passed in."""
