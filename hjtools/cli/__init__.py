"""The commands. They parse options and hold no logic; heavy modules load only when needed."""
