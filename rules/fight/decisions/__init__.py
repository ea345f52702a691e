"""Who is asked, what each may do, and what the autopilot would answer."""
