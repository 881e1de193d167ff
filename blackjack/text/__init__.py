"""Reading hands and rules as people type them."""
