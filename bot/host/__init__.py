"""Running the bot as a process: settings, logging, start and stop, and `blotta doctor`."""
