"""What `step` calls: one module for each group of intents."""
