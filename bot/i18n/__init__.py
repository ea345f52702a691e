"""The five languages: their catalogues, and putting a text into one."""
