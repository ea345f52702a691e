"""The token-free table and the script player. Only this package imports simcord."""
