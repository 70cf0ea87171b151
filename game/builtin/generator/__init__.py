"""A seeded world without end: hills, lakes, caves, woods and villages."""
