"""Speed against a baseline in the same run. `docs/performance.md` has the method and the figures."""
