"""One description of a figure, drawn as a matplotlib still and as live SVG."""
