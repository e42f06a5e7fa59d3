"""Training the network for hj-luw and hj-depparse."""
