"""HTTP: the routes, what they take and give, and the guards around them."""
