"""Work that runs beside the interactions: worker processes, and waiting for tasks at exit."""
