def pytest_collectstart(collector):
    """nbval compares what each cell prints, and each figure's text form, but not pictures."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html", "image/svg+xml")
