"""Games as plain text."""
