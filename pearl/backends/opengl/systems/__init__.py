"""What each operating system does in its own way: making contexts, switching them, and swapping buffers."""
