"""What is made between fights: characters (RM-31, RM-33 to RM-38) and items (RM-30)."""
