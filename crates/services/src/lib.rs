//! Narrow service traits for a game, with test doubles and conformance checks.
