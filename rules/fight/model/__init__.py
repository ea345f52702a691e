"""What a fight is made of: its state, events and options, and a step in the making."""
