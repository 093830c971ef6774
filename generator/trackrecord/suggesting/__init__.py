"""`suggest`: entries for labels.toml and report.toml, for the owner to check and paste."""
