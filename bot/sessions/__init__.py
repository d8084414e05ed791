"""What happens in games, with no knowledge of Discord.

An action is a function whose first parameter is a connection. `news.perform` runs one inside a
transaction, which it may share with other actions, and reports its answer and all that it changed.
"""
