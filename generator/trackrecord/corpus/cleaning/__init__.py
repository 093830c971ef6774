"""From the values that files hold to plain text, names, years, venues and decisions."""
