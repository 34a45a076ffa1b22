"""The server as an operating system process: listening, workers, signals, logs and metrics."""
