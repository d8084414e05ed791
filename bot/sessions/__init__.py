"""What players do. Each action takes a connection and a request, and is one transaction."""
