// The worker that checks the graph.
