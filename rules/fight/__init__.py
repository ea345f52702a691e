"""The engine's core: decisions, permissions and effects. Each system owns its order of play."""
