"""Tic-tac-toe for Discord and the terminal."""
