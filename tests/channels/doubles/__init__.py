"""Stand-ins on loopback for the chat services, written from their makers' documentation."""
