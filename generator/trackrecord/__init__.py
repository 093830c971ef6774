"""A static trends report from a conference's papers and its call for papers."""
