"""Playing a mission on screen, and watching a replay of one."""
