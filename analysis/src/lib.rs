//! Checks, exports and summarises PDT traces.
