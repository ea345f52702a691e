"""A fight's log as files: what one viewer may read, in Markdown or JSON."""
