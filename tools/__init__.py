"""Tools for working on Blotta. They are not installed with it."""
