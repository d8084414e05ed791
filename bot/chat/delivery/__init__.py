"""Getting messages to Discord, and keeping those already there true."""
