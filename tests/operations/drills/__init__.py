"""Fault drills: processes are killed, paused and stopped while matches play, and then the books are checked."""
