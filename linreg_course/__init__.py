"""The `linreg-course` application: it exports, publishes and serves the course."""
