"""One module per chart: numbers in, a plotly figure description out."""
