"""Squad War: orders, suppression and close combat."""
