"""The connection to Discord: logging in, staying connected, and registering the commands."""
