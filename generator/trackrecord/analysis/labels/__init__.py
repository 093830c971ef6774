"""labels.toml: the owner's concepts, and the owner's names for subjects and topics."""
