"""Learns the weights of the Ultimate network from self-play. It needs the extra `engine`."""
