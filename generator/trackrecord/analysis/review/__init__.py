"""Papers in tracks, the review of a call, and tracks proposed for want of one."""
