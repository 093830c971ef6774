"""What in a file is private: its reviews, and what it says of decisions."""
