"""The neural scorer: its input features, its network and the runtimes that run it."""
