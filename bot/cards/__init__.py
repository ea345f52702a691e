"""What messages and forms look like. Cards read the rules' options, and hold no rule."""
