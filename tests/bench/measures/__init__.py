"""Each file here is one measure, and one section of docs/performance.md. Nothing else lists them.

The first line of its docstring is the section's heading, and the rest is its method, in Markdown. Its
`measure(bench: Bench) -> Iterator[Table]` yields the section's tables.
"""
