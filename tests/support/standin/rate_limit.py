"""A channel's rate limit, with the headers that Discord sends for it."""

import time
from dataclasses import dataclass


@dataclass
class RateLimit:
    """Posts, edits and deletions share it, which is stricter than Discord."""

    most: int = 5
    seconds: float = 5.0
    used: int = 0
    resets_at: float = 0.0

    def take(self):
        """Counts a request, and returns whether it is allowed."""
        if not self.reset_after:
            self.used, self.resets_at = 0, time.monotonic() + self.seconds
        self.used += 1
        return self.used <= self.most

    @property
    def reset_after(self):
        return max(0.0, self.resets_at - time.monotonic())

    @property
    def headers(self):
        return {
            "X-RateLimit-Bucket": "messages",
            "X-RateLimit-Limit": str(self.most),
            "X-RateLimit-Remaining": str(max(0, self.most - self.used)),
            "X-RateLimit-Reset": f"{time.time() + self.reset_after:.3f}",
            "X-RateLimit-Reset-After": f"{self.reset_after + 0.001:.3f}",
        }
