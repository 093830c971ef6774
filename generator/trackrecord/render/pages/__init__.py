"""What each page holds. How it looks is the theme's business."""
